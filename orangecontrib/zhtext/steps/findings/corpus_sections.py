"""The sections on the corpus as a whole: its size, and its frequent words."""

from collections.abc import Iterator

import numpy as np

from ...core.runtime.errors import ZhTextError
from ...core.runtime.i18n import _
from ...tables.history import Record
from ..keyword_lists import Keywords
from ..keyword_result import CORPUS
from ..methods import rows_after, runs_behind
from ..methods.preparing import dropped_rows
from ..methods.wording import prose, quoted
from .paper import COUNT, SHARE, Column, Paper
from .sources import Study

_PRINTED_WORDS, _WORDS_IN_FULL, _NAMED_WORDS = 30, 200, 5


def data(paper: Paper, study: Study) -> None:
    stages = [stage for run in runs_behind(study.tables).items() for stage in _stages(*run)]
    said = [_("{} shows what was read, dropped and kept.").format(paper.next_table())] * bool(
        stages
    )
    for documents, _texts in study.having(lambda each: tuple(each.text_columns)):
        lengths = [len(text) for text in documents.texts().originals]
        said.append(
            _(
                "The {documents:,} documents hold {total:,} characters, with a median length of "
                "{median:,.0f}."
            ).format(documents=len(lengths), total=sum(lengths), median=np.median(lengths))
        )
        if stages:
            stages.append((_("Documents analysed"), len(lengths)))
    paper.say(prose(said))
    if stages:
        names, counts = zip(*stages, strict=True)
        columns = [Column(_("Stage"), names), Column(_("How many"), counts, COUNT)]
        paper.table(_("Rows read, dropped and kept"), columns)


def _stages(record: Record, previous: Record | None) -> Iterator[tuple[str, int]]:
    found, before = record.found, rows_after(previous)
    if "rows_read" in found:
        yield _("Rows read from “{}”").format(record.settings["path"]), found["rows_read"]
        for option, count in found["dropped"].items():
            yield _("Dropped: {}").format(dropped_rows()[option]), count
        if found["dropped"]:
            yield _("Rows kept"), record.rows
    elif 0 < record.rows < before:
        yield _("Left out by a selection of rows"), before - record.rows
    if "rows_made" in found:
        yield _("Parts after splitting"), found["rows_made"]
    if found.get("without_tokens"):
        yield _("Kept, but with no word left"), found["without_tokens"]


def frequent_words(paper: Paper, study: Study) -> None:
    options = Keywords(top=_WORDS_IN_FULL, per=CORPUS, content_only=True)
    for documents, _tokens in study.having(lambda each: each.tokens):
        try:
            result = options.run(documents)
        except ZhTextError:  # there are no words
            continue
        words, counts, holding = map(result.table.get_column, ("word", "count", "documents"))
        columns = [
            Column(_("Rank"), np.arange(1, len(words) + 1), COUNT),
            Column(_("Word"), words),
            Column(_("Count"), counts, COUNT),
            Column(_("Share of documents"), holding / len(documents.data), SHARE),
        ]
        paper.say(
            _("The most frequent content words were {words} ({table} and {figure}).").format(
                words=quoted(words[:_NAMED_WORDS]),
                table=paper.next_table(),
                figure=paper.next_figure(),
            )
        )
        # Two halves side by side, as journals save room.
        half = min(_PRINTED_WORDS, len(words)) // 2
        halves = (slice(half), slice(half, 2 * half))
        abreast = [each._replace(cells=each.cells[part]) for part in halves for each in columns]
        paper.table(
            _("The most frequent words (N = {:,})").format(len(documents.data)),
            abreast if len(words) >= _PRINTED_WORDS else columns,
            _("Function words and numbers are left out, and negated words are counted apart."),
            [*columns, Column(_("Documents"), holding, COUNT)],
        )
        paper.figure(result.cloud(), _("Word cloud"))
