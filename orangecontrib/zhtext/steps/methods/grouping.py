"""Sentences on themes, and on the groups of a map."""

from ...core.runtime.i18n import _
from ...core.themes.lda import SWEEPS
from ...core.themes.stability import LEARNT_SHARE, WEAK
from .run import Run, Sentences


def themes(run: Run) -> Sentences:
    used, found = run.used, run.found
    if used.method == "lda":
        said = _(
            "Themes were found by latent Dirichlet allocation (LDA){cited} of the content words, "
            "with {sweeps} rounds of Gibbs sampling and random seed {seed}. Each document was "
            "given the theme with its largest share."
        )
    elif found.of_terms:
        said = _(
            "Themes were found by k-means clustering on the latent semantic axes of the "
            "terms{cited}, with random seed {seed}. The clusters were then refined by naive "
            "Bayes, which moved each document to the theme that best explained its terms."
        )
    else:
        said = _(
            "Themes were found by k-means clustering on the principal axes of the features, with "
            "random seed {seed}."
        )
    work = "lda" if used.method == "lda" else "svd" if found.of_terms else ""
    yield said.format(cited=run.cite(work), sweeps=SWEEPS, seed=used.seed)
    if not found.has_structure:
        yield _("The documents had no more in common than their words had when shuffled.")
    if not used.count:
        yield _("No themes are therefore reported.")
        return
    if run.asked.count:
        yield _("The number of themes was set to {}.").format(used.count)
    else:
        yield _(
            "After solutions with {least} to {most} themes were compared by stability and "
            "coherence (NPMI), the number of themes was set to {count}."
        ).format(least=found.curve["counts"][0], most=found.curve["counts"][-1], count=used.count)
    if found.learnt_from < run.rows:
        yield _(
            "Copies and near copies counted once and empty texts not at all, so the themes were "
            "learnt from {:,} documents."
        ).format(found.learnt_from)
    if found.without_theme:
        said = _("Documents that fitted no theme (n = {:,}) were left unassigned.")
        yield said.format(found.without_theme)
    yield _(
        "A theme's stability is its mean Jaccard overlap with its closest match{cited} in {trials} "
        "further runs, each on a random {share:.0%} of {probed:,} documents; below {weak}, the "
        "theme counts as weak."
    ).format(
        cited=run.cite("stability"),
        trials=found.trials,
        share=LEARNT_SHARE,
        probed=found.probed,
        weak=WEAK,
    )
    said = _("Themes were then renamed, and merged where they got the same name: {}.")
    yield run.listing(said, _("Names of the themes"), _renamed(run))
    hidden = [each["found"] for each in used.names if each["hidden"]]
    yield run.listing(_("These themes were left out: {}."), _("Themes left out"), hidden)


def map_groups(run: Run) -> Sentences:
    used = run.used
    if used.group is not None:
        source = _("the column “{}”").format(run.shown.name(used.group))
    elif used.find == "map":
        source = _("Ward's clustering of the map{}").format(run.cite("ward"))
    else:
        source = _("these themes")
    yield _(
        "The documents were plotted on {axes} in {count} groups, taken from {source}. Each group "
        "was labelled with up to {words} of its distinctive words."
    ).format(axes=run.columns(used.axes), count=used.count, source=source, words=used.label_words)
    yield run.listing(_("Groups were renamed: {}."), _("Names of the groups"), _renamed(run))


def _renamed(run: Run) -> list[str]:
    return [f"{each['found']} → {each['name']}" for each in run.used.names if each["name"]]
