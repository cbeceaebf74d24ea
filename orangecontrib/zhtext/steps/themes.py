"""The themes of a term matrix or of embeddings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, Table, Variable
from Orange.data.util import get_unique_names_duplicates

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import check_options, option
from ..core.runtime.progress import Progress, no_progress, stage
from ..core.runtime.remarks import Remarks
from ..core.themes.choices import Choice, Choices, Naming
from ..core.themes.columns import ThemeColumns
from ..core.themes.finder import Curve, ThemeFinder
from ..core.themes.lda import LdaModel
from ..core.themes.stability import is_weak
from ..core.themes.study import METHODS, ThemeStudy
from ..figures.figure import Figure
from ..tables import marks
from ..tables.building import listing, rebuild, unused_names
from ..tables.derived import Derivation, DerivedColumn, feature_matrix, texts_in
from ..tables.documents import Documents
from ..tables.embedding_columns import meanings_of
from ..tables.group_reading import WORDS_IN_NAME, GroupReading
from ..tables.history import Lineage
from ..tables.step import Result, Step
from .reduction import encode
from .theme_figures import count_figure, curve_table
from .theme_listing import Theme, listed

MOST_THEMES = 200
_KEPT_WORDS = 20
_WEIGHED_WORDS = 100


@dataclass
class Themed(Result):
    documents: Documents
    column: DiscreteVariable
    themes: list[Theme]
    """Those of the column, the largest first, and after them the hidden ones."""
    parts: list[list[int]]
    """For each of `themes`, the found ones that it was merged from."""
    naming: Naming
    curve: Curve | None
    """None if a script gave the count."""
    count: int
    """The number of themes before any was merged or hidden."""

    def is_hidden(self, theme: int) -> bool:
        return theme >= len(self.column.values)

    def changed(self, themes: Sequence[int], **changes: Any) -> list[Choice]:
        """The step's `names`, once the themes at these positions have a `name` or are `hidden`.

        Themes of one name are merged, and the name "" parts them again.
        """
        return self.naming.changed([part for at in themes for part in self.parts[at]], **changes)

    def theme_table(self) -> Table:
        return listed(self.themes[: len(self.column.values)], self.documents)

    def curve_table(self) -> Table | None:
        return None if self.curve is None else curve_table(vars(self.curve))

    def figure(self) -> Figure | None:
        return count_figure(self.curve_table(), self.count, MOST_THEMES)

    def word_weights(self) -> Table | None:
        """For LDA, each theme's most probable words. Merged themes count alike."""
        model = self.column.compute_value.compute_shared.fitted.model
        if not isinstance(model, LdaModel):
            return None
        names, words, weights = [], [], []
        for name, parts in zip(self.column.values, self.parts, strict=False):
            weight = model.weights[:, parts].mean(axis=1)
            best = np.argsort(-weight, kind="stable")[:_WEIGHED_WORDS]
            names += [name] * len(best)
            words += [model.words[word] for word in best]
            weights += weight[best].tolist()
        return listing("word weights", {"theme": names, "word": words}, {"weight": weights})


@dataclass
class Themes(Step):
    """Adds the categorical meta "Theme", which is missing where no theme fits.

    With no `count` it proposes one, and finds no themes in data that has none. With
    `method="lda"` it also adds each row's share of every theme. `names` maps found names to the
    user's own, and merges the themes that get the same; or it is what `Themed.changed` gave.
    """

    count: int | None = option(
        None,
        _("Number of themes"),
        _("Automatic takes a number at which the themes are many, stable and coherent."),
        bounds=(0, MOST_THEMES),
        zero=_("Automatic"),
    )
    method: str = option(
        "clusters",
        _("Method"),
        _("Clusters give each document one theme. LDA gives it a share of every theme."),
        choices=METHODS,
    )
    seed: int = option(
        0,
        _("Random seed"),
        _("The same seed gives the same result. Try another to see what is chance."),
        bounds=(0, 2**31 - 1),
    )
    names: Choices = ()

    def run(
        self,
        data: Table,
        progress: Progress = no_progress,
        documents: Documents | None = None,
        with_curve: bool = False,
    ) -> Themed:
        """Runs on one table that share its `documents` repeat no work."""
        progress(0)
        check_options(self)
        documents = documents or Documents(data)
        study = documents.kept(
            "themes", partial(_study_of, data, documents, stage(progress, 0, 0.05))
        )
        searching = stage(progress, 0.05, 0.3, _("Finding neighbours"))
        finder = study.finder(self.method, self.seed, searching)
        has_structure = study.has_structure(self.seed, stage(progress, 0.3, 0.35))
        count, curve = self.count or 0, None
        if (count and with_curve) or (not count and has_structure):
            curve = finder.curve(stage(progress, 0.35, 0.75, _("Trying numbers of themes")))
            count = count or curve.proposed()
        count = min(count, len(finder.method.originals))
        model = (
            finder.fit(count, stage(progress, 0.75, 0.9, _("Finding themes"))) if count else None
        )

        by_tokens = self.method == "lda" and documents.tokens is not None
        texts = (documents.tokens,) if by_tokens else ()
        features = () if by_tokens else data.domain.attributes
        found = np.full((len(data), 1), -1)
        if model is not None:
            found = model(texts_in(data, texts), feature_matrix(data, features))
        meanings = None if self.method == "lda" else study.meanings
        reading = GroupReading(documents, stage(progress, 0.9, 1), data.domain.attributes, meanings)
        naming, parts, themes = self._describe(found[:, 0].astype(int), count, finder, reading)
        for theme in themes:
            theme.is_weak |= not has_structure
        shown = themes[: sum(not naming.choices[each[0]]["hidden"] for each in parts)]
        fitted = ThemeColumns(
            model,
            _positions(parts[: len(shown)], count),
            ["\t".join(word.text for word in theme.words) for theme in shown],
            np.array([theme.stability for theme in shown]),
            np.array([theme.is_weak for theme in shown]),
        )

        lineage = Lineage.of(self, data, data.domain.attributes).completed(
            {"count": count, "names": naming.in_force()},
            ["tomotopy"] * (self.method == "lda"),
            curve=curve and vars(curve),
            has_structure=has_structure,
            of_terms=study.features.is_text,
            learnt_from=len(finder.method.originals),
            trials=finder.method.trials,
            probed=min(finder.method.probed, len(finder.method.originals)),
            without_theme=(found[:, 0] < 0).sum(),
        )
        derivation = lineage.derivation(fitted, texts, features)
        # While the column lives, a map of the same matrix finds the neighbours ready.
        derivation.neighbours = study.memo  # type: ignore[attr-defined]
        values = fitted.shown(found)
        columns = _columns(data, derivation, [theme.name for theme in shown], values.shape[1])
        table = rebuild(data, add_metas=list(zip(columns, values.T, strict=True)), lineage=lineage)
        remarks = self._remarks(shown, count, found[:, 0], finder, has_structure)
        remarks.warnings += naming.warnings()
        return Themed(table, remarks, documents, columns[0], themes, parts, naming, curve, count)

    def _describe(
        self, found: np.ndarray, count: int, finder: ThemeFinder, reading: GroupReading
    ) -> tuple[Naming, list[list[int]], list[Theme]]:
        """The themes as the user has merged them, with the hidden ones last."""
        originals = finder.method.originals
        words = reading.words(found, count, _KEPT_WORDS, counted=originals)
        sizes = np.bincount(found + 1, minlength=count + 1)[1:]
        ranks = np.argsort(np.argsort(-sizes, kind="stable"))
        names = [
            " ".join(best[:WORDS_IN_NAME]) or f"Theme {rank + 1}"
            for best, rank in zip(words, ranks, strict=True)
        ]
        naming = reading.naming(self.names, get_unique_names_duplicates(names), found, originals)
        merged: dict[tuple[bool, str], list[int]] = {}
        for theme, name in enumerate(naming.names()):
            merged.setdefault((naming.choices[theme]["hidden"], name), []).append(theme)
        keys = sorted(merged, key=lambda key: (key[0], -sizes[merged[key]].sum()))
        parts = [merged[key] for key in keys]
        groups = np.append(_positions(parts, count), -1)[found]
        if not count:
            return naming, [], []
        described = zip(
            keys,
            reading.typical_first(groups, len(parts)),
            reading.words(groups, len(parts), _KEPT_WORDS, counted=originals),
            finder.stabilities(found, _positions(parts, count)),
            strict=True,
        )
        themes = []
        for (_hidden, name), rows, best, stability in described:
            said = reading.with_shares(best, rows)
            shares = [word.share for word in said[:WORDS_IN_NAME]]
            weak = is_weak(stability, len(rows), shares, reading.meanings is not None)
            themes.append(Theme(name, rows, said, stability, weak))
        return naming, parts, themes

    def _remarks(
        self,
        themes: list[Theme],
        count: int,
        found: np.ndarray,
        finder: ThemeFinder,
        has_structure: bool,
    ) -> Remarks:
        if not count:
            return Remarks(warnings=[no_themes()])
        remarks, learnt = Remarks(), len(finder.method.originals)
        if not has_structure:
            remarks.warnings.append(
                _(
                    "These documents have no more in common than their words have when shuffled, "
                    "so all themes are marked as weak. Read them before you report them."
                )
            )
        elif weak := sum(theme.is_weak for theme in themes):
            message = _("Weak themes, which are unstable or named by words of few documents: {}")
            remarks.notes.append(message.format(weak))
        if count < (self.count or 0):
            remarks.notes.append(_("There are only {} different documents.").format(count))
        if without := int((found < 0).sum()):
            remarks.notes.append(_("Documents that fit no theme: {:,}").format(without))
        if learnt < len(found):
            message = _("Themes are learnt from {:,} documents: copies and near copies count once.")
            remarks.notes.append(message.format(learnt))
        if learnt > finder.method.probed:
            message = _("Stability and coherence are measured on a sample of {:,} documents.")
            remarks.notes.append(message.format(finder.method.probed))
        return remarks


def no_themes() -> str:
    return _(
        "No themes were found: these documents have no more in common than their words have when "
        "shuffled. Add documents, keep more words, or type a number to get themes all the same."
    )


def _study_of(data: Table, documents: Documents, progress: Progress) -> ThemeStudy:
    if not data.domain.attributes:
        raise ZhTextError(
            _("There are no features to find themes in. Put TF-IDF Matrix before this widget.")
        )
    if len(data) < 2:
        raise ZhTextError(_("Themes need at least two different documents. Add more rows."))
    words = documents.words(stage(progress, 0, 0.5))
    order = sorted(range(len(words.words)), key=words.words.__getitem__)
    encoding, features = encode(data, None, Remarks())
    columns = data.domain.attributes
    return ThemeStudy(
        encoding,
        features,
        np.array([marks.term_kind(columns[at]) == marks.WORD for at, _value in encoding.origins()]),
        [words.words[at] for at in order],
        words.counts[:, order].sorted_indices(),
        words.is_content[order],
        meanings_of(data, stage(progress, 0.5, 1)),
    )


def _positions(parts: Sequence[list[int]], count: int) -> np.ndarray:
    """For each found theme, the position of the list that it is in, or -1."""
    positions = np.full(count, -1)
    for position, each in enumerate(parts):
        positions[each] = position
    return positions


def _columns(data: Table, derivation: Derivation, names: list[str], width: int) -> list[Any]:
    """The Theme column, and after it one for each share."""
    taken: list[Variable] = [*data.domain.variables, *data.domain.metas]
    title, *shares = unused_names(["Theme", *(f"share of {name}" for name in names)][:width], taken)
    theme = DiscreteVariable(title, names, DerivedColumn(derivation, 0))
    theme.attributes[marks.THEME] = True
    return [
        theme,
        *(
            marks.named(ContinuousVariable(name, 3, DerivedColumn(derivation, index)))
            for index, name in enumerate(shares, 1)
        ),
    ]
