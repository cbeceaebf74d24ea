"""The options of a reduction."""

from dataclasses import dataclass

from ..runtime.i18n import _
from ..runtime.options import option

MOST_COMPONENTS = 10_000
IF_UNEVEN = "uneven"


@dataclass
class ReductionOptions:
    """A method reads the options that its row in `METHODS` lists, and ignores the others."""

    n_components: int = option(
        2,
        _("Components"),
        _("How many new columns to make. Two draw a map. For factors, it is their number."),
        bounds=(1, MOST_COMPONENTS),
    )
    standardize: bool | str | None = option(
        None,
        _("Standardise"),
        _(
            "Gives each numeric column the same spread. On an ordinary table, Automatic does so "
            "for FA, for a rotation, and if scales differ widely."
        ),
        choices={
            None: _("Automatic"),
            True: _("Always"),
            False: _("Never"),
            IF_UNEVEN: _("If scales differ widely"),
        },
    )
    rotation: str | None = option(
        None,
        _("Rotation"),
        _(
            "A rotation makes each column load on few factors, which is easier to read. "
            "Promax lets the factors correlate."
        ),
        choices={
            None: _("None"),
            "varimax": "Varimax",
            "quartimax": "Quartimax",
            "promax": "Promax",
        },
    )
    limit_communality: bool = option(
        True,
        _("No one-word factors"),
        _("For term matrices: keeps at least half of each term's variance as noise."),
    )
    metric: str | None = option(
        None,
        _("Distance"),
        _("Automatic is cosine for terms and embeddings, and Euclidean for other tables."),
        choices={None: _("Automatic"), "cosine": _("Cosine"), "euclidean": _("Euclidean")},
    )
    n_neighbors: int = option(
        15,
        _("Neighbours"),
        _("Few neighbours show detail; many show the overall shape."),
        bounds=(2, 200),
    )
    perplexity: float = option(
        15,
        _("Neighbourhood size"),
        _(
            "About how many similar rows each row keeps close. This is t-SNE's “perplexity”, "
            "which has nothing to do with LDA's."
        ),
        bounds=(1.0, 200),
    )
    min_dist: float = option(
        0.05,
        _("Minimum distance"),
        _("Small values give tight islands; large ones spread the points out."),
        bounds=(0.0, 1),
        decimals=2,
        step=0.05,
    )
    by_topic: bool = option(
        True,
        _("Keep texts on one subject close"),
        _("For terms and embeddings: texts on one subject are close even if they share no word."),
    )
    approximate: bool = option(
        True,
        _("Shortcuts for large data"),
        _("Much quicker on large data, and nearly the same. A note says when one is taken."),
    )
    seed: int = option(
        0,
        _("Random seed"),
        _("The same seed gives the same result. Try another to see what is chance."),
        bounds=(0, 2**31 - 1),
    )
    up_to_rank: bool = False
    """Makes `n_components` an upper limit, so that finding fewer needs no note."""
    kaiser: bool = option(
        True,
        _("Kaiser normalisation"),
        _("For up to 300 columns: gives each the same say in the rotation, as SPSS does."),
    )
    precise: bool = option(
        True,
        _("Fit to full precision"),
        _("For ordinary tables of up to 300 columns: goes on until the loadings no longer change."),
    )
