"""The methods section of a thesis, written from the history of tables.

A step has a function here that yields its sentences. They name every setting that had a say, as it
was resolved; `tests/steps/methods` fails for a step or an option that is left out.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from Orange.data import Table

from ...bundled import DISTRIBUTION
from ...core.runtime.checks import check_choice
from ...core.runtime.i18n import LANGUAGES, _, speaking, spoken
from ...tables.history import Record, history
from ...tables.shown_names import Shown
from . import features, grouping, labelling, preparing, summaries
from .run import Apparatus, Run, Sentences
from .wording import listed, prose, series

WRITERS: dict[str, Callable[[Run], Sentences]] = {
    "read_texts": preparing.reading,
    "SplitTexts": preparing.splitting,
    "TextToNumbers": preparing.converting,
    "Tokenize": preparing.tokenizing,
    "TfIdf": features.weighting,
    "Embed": features.embedding,
    "FilterFeatures": features.filtering,
    "Reduce": features.reducing,
    "FirstComponents": features.first_components,
    "Themes": grouping.themes,
    "Clusters": grouping.map_groups,
    "Sentiment": labelling.sentiment,
    "CodeTexts": labelling.coding,
    "Classification": labelling.classifying,
    "Trends": summaries.trends,
    "Keywords": summaries.keywords,
    "WordNetwork": summaries.network,
}
_LEAST_SENTENCES = 3
"""A paragraph with fewer goes on with the next step."""


@dataclass
class Methods:
    paragraphs: list[str]
    references: list[str]
    lists: list[tuple[str, list[str]]]
    """Titles and entries, for an appendix."""
    has_gaps: bool
    """Whether the user has to fill something in, which the history doesn't know."""

    def lines(self) -> list[str]:
        lists = (
            _("List {number}. {title}: {entries}").format(
                number=number, title=title, entries="、".join(entries)
            )
            for number, (title, entries) in enumerate(self.lists, 1)
        )
        return [*self.paragraphs, *self.references, *lists]


def methods_text(tables: Table | Sequence[Table], language: str | None = None) -> str:
    """The paragraphs, references and word lists, a line each. `language` is "zh" or "en"."""
    language = language or spoken()
    check_choice("language", language, LANGUAGES)
    with speaking(language):
        return "\n".join(methods_of([tables] if isinstance(tables, Table) else tables).lines())


def methods_of(tables: Sequence[Table]) -> Methods:
    runs = runs_behind(tables)
    subsets = dict.fromkeys(
        _("Results are reported for {now:,} of the {before:,} rows.").format(
            now=len(table), before=before
        )
        for table in tables
        for record in history(table)[-1:]
        if not record.is_summary and (before := rows_after(record)) not in (0, len(table))
    )
    return _written(runs, [prose([each, _say_how()]) for each in subsets], Shown(tables))


def methods_of_last_step(table: Table) -> Methods:
    return _written(dict.fromkeys(history(table)[-1:]), [], Shown([table]))


def runs_behind(tables: Iterable[Table]) -> dict[Record, Record | None]:
    """Each step once, with the one that gave it its rows."""
    runs: dict[Record, Record | None] = {}
    for records in map(history, tables):
        previous = None
        for record in records:
            runs.setdefault(record, previous)
            previous = record if record.rows else previous
    return runs


def rows_after(record: Record | None) -> int:
    """0 where it is unknown."""
    return 0 if record is None else record.found.get("rows_made", record.rows)


def _written(runs: dict[Record, Record | None], ending: list[str], shown: Shown) -> Methods:
    apparatus, told = Apparatus(shown=shown), list[Record]()
    paragraphs: list[list[str]] = [[]]
    for record, previous in runs.items():
        said = list(filter(None, _sentences(record, rows_after(previous), apparatus)))
        is_repeated = any(record.step == other.step for other in told)
        if is_repeated and previous != told[-1] and not record.is_summary:
            said.insert(0, _("The following was a separate run."))
        told.append(record)
        if len(paragraphs[-1]) >= _LEAST_SENTENCES:
            paragraphs.append([])
        paragraphs[-1] += said
    paragraphs.append([*ending, _software(told, apparatus)])
    texts = list(filter(None, map(prose, paragraphs)))
    has_gaps = bool(ending) or apparatus.has_gaps
    return Methods(texts, apparatus.references(), apparatus.lists, has_gaps)


def _sentences(record: Record, before: int, apparatus: Apparatus) -> Sentences:
    if before and record.rows not in (0, before) and record.step != "read_texts":
        if record.rows < before:
            yield _("Of the {before:,} rows, {now:,} were selected for what follows.").format(
                before=before, now=record.rows
            )
        else:
            yield _("Other rows were added, making {:,} in all.").format(record.rows)
        yield apparatus.gap(_say_how())
    if not record.is_ours:
        said = _("“{}” was made by another widget. [Describe that step here.]")
        yield apparatus.gap(said.format(record.step))
    elif record.software and record.step in WRITERS:
        for inner in _within(record):
            yield from _sentences(inner, 0, apparatus)
        yield from WRITERS[record.step](Run(record, apparatus))
    else:
        said = _(
            "The step {step} was run by a release that recorded only these options: {options}. "
            "[Run it again for a full account.]"
        )
        yield apparatus.gap(said.format(step=record.step, options=series(_spelt_out(record))))


def _say_how() -> str:
    return _("[Say here how these rows were chosen.]")


def _within(record: Record) -> list[Record]:
    return list(map(Record, record.found.get("inner", ())))


def _spelt_out(record: Record) -> Iterator[str]:
    for name, value in record.settings.items():
        yield f"{name} = {json.dumps(value, ensure_ascii=False)}"


def _software(records: Sequence[Record], apparatus: Apparatus) -> str:
    versions: dict[str, dict[str, None]] = {}
    for record in records:
        for name, version in record.software.items():
            versions.setdefault(name, {})[version] = None
    if not versions:
        return ""
    numbers = {name: "/".join(each) for name, each in versions.items()}
    said = _("The analysis was done in Orange {orange}{cited} with the add-on {name} {version}.")
    said = said.format(
        orange=numbers.pop("Orange3"),
        cited=apparatus.cite("orange"),
        name=DISTRIBUTION,
        version=numbers.pop(DISTRIBUTION),
    )
    libraries = listed(f"{name} {each}{apparatus.cite(name)}" for name, each in numbers.items())
    return prose([said, libraries and _("It made use of {}.").format(libraries)])
