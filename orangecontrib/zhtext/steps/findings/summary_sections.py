"""The sections on keywords and on the word network."""

import numpy as np

from ...core.runtime.i18n import _, respoken
from ...figures.figure import COLOURS
from ...figures.word_bars import WordBars
from ...figures.word_panels import Entry, Panel
from ...tables.network_tables import is_network
from ...tables.shown_names import Shown
from ..keyword_result import DOCUMENT, SCORES
from ..methods.wording import prose, quoted, series
from ..network_views import network_figure, network_words
from .paper import COUNT, P_VALUE, THREE_PLACES, TWO_PLACES, Column, Paper
from .sources import Study

_PRINTED_ROWS, _NAMED, _MOST_CHARTS = 15, 3, 9
_KEYWORD_COLUMNS = "group", "word", "count", "documents", "score"


def keywords(paper: Paper, study: Study) -> None:
    for record, table in study.summaries("Keywords"):
        if not all(name in table.domain for name in _KEYWORD_COLUMNS):
            continue
        groups, words, counts, documents, scores = map(table.get_column, _KEYWORD_COLUMNS)
        own = Shown([table])
        column, score = record.settings["group"], respoken(SCORES[record.found["score"]])
        if record.settings["per"] == DOCUMENT:
            title, caption = _("Row"), _("Keywords of each document")
        elif column is None:
            title, caption = _("Group"), _("Keywords of all documents")
        else:
            title, caption = (
                _("Group"),
                _("Keywords of each group of “{}”").format(own.name(column)),
            )
        if not len(table):
            paper.say(_("{}: no word stood out.").format(caption))
            continue
        lists: dict[str, list[Entry]] = {name: [] for name, n in record.found["sizes"].items() if n}
        for group, word, count in zip(groups, words, counts, strict=True):
            lists.setdefault(group, []).append(Entry(word, word, count, f"{count:,.0f}"))
        shown = dict(zip(lists, own.values(column, list(lists)), strict=True))
        shown |= {"all": _("All documents")} if column is None else {}
        sizes = [record.found["sizes"].get(name, 1) for name in lists]
        is_drawn = record.settings["per"] != DOCUMENT and len(lists) <= _MOST_CHARTS
        said = _("{} lists the keywords, the strongest first.").format(paper.next_table())
        paper.say(prose([said, _("{} draws them.").format(paper.next_figure()) * is_drawn]))
        paper.table(
            caption,
            [
                Column(title, [shown.get(name, name) for name in lists]),
                Column(_("Documents"), sizes, COUNT),
                Column(_("Keywords (uses)"), list(map(_with_uses, lists.values()))),
            ],
            _("The words are in order of: {}.").format(score),
            [
                Column(title, [shown.get(name, name) for name in groups]),
                Column(_("Word"), words),
                Column(_("Count"), counts, COUNT),
                Column(_("Documents"), documents, COUNT),
                Column(_("Score"), scores, TWO_PLACES),
            ],
        )
        panels = [
            Panel(shown.get(name, name), colour, entries[:_PRINTED_ROWS], _("No word stands out."))
            for (name, entries), colour in zip(lists.items(), COLOURS, strict=False)
        ]
        if is_drawn:
            said = _("A bar shows how many times the word is used.")
            paper.figure(WordBars(panels, said), caption)


def _with_uses(entries: list[Entry]) -> str:
    return series(_("{} ({:,.0f})").format(entry.text, entry.amount) for entry in entries) or "—"


def network(paper: Paper, study: Study) -> None:
    for _record, links in study.summaries("WordNetwork"):
        if not is_network(links):
            continue
        if not len(links):
            paper.say(_("No two words met often enough to be linked."))
            continue
        words = network_words(links)
        words = words[np.argsort(-words.get_column("weighted degree"), kind="stable")]
        links = links[np.argsort(-links.get_column("strength"), kind="stable")]
        pairs = zip(*(links.get_column(end)[:_NAMED] for end in ("word 1", "word 2")), strict=True)
        paper.say(
            _(
                "The network ({figure}) has {links:,} links. The most central words were {words} "
                "({first}), and the strongest links were {pairs} ({second})."
            ).format(
                figure=paper.next_figure(),
                first=paper.next_table(),
                second=paper.next_table(1),
                links=len(links),
                words=quoted(words.get_column("word")[:_NAMED]),
                pairs=quoted(f"{first}–{second}" for first, second in pairs),
            )
        )
        paper.figure(network_figure(links))
        columns = [
            Column(_("Word"), words.get_column("word")),
            Column(_("Documents"), words.get_column("documents"), COUNT),
            Column(_("Community"), words.get_column("community"), COUNT),
            Column(_("Degree"), words.get_column("degree"), COUNT),
            Column(_("Weighted degree"), words.get_column("weighted degree"), TWO_PLACES),
            Column(_("Betweenness"), words.get_column("betweenness"), THREE_PLACES),
            Column(_("Closeness"), words.get_column("closeness"), THREE_PLACES),
        ]
        paper.table(_("The most central words"), _leading(columns), in_full=columns)
        columns = [
            Column(_("Word 1"), links.get_column("word 1")),
            Column(_("Word 2"), links.get_column("word 2")),
            Column(_("Documents"), links.get_column("documents"), COUNT),
            Column(_("Strength"), links.get_column("strength"), THREE_PLACES),
        ]
        if "p" in links.domain:
            columns.append(Column(_("Uncorrected p"), links.get_column("p"), P_VALUE))
        paper.table(_("The strongest links"), _leading(columns), in_full=columns)


def _leading(columns: list[Column]) -> list[Column]:
    return [column._replace(cells=column.cells[:_PRINTED_ROWS]) for column in columns]
