"""What a step's sentences are written from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from types import SimpleNamespace

from ...core.runtime.i18n import _, spoken
from ...tables.history import Record
from ...tables.shown_names import Shown
from .references import WORKS
from .wording import quoted

Sentences = Iterator[str]

_MOST_IN_A_SENTENCE, _LONGEST_IN_A_SENTENCE = 8, 80


@dataclass
class Apparatus:
    """What the sentences point to, each numbered from 1."""

    works: list[str] = field(default_factory=list)
    lists: list[tuple[str, list[str]]] = field(default_factory=list)
    has_gaps: bool = False
    shown: Shown = field(default_factory=Shown)

    def gap(self, sentence: str) -> str:
        self.has_gaps = True
        return sentence

    def cite(self, work: str) -> str:
        """With the space before it; nothing for a method that has no one source."""
        if work not in WORKS:
            return ""
        if work not in self.works:
            self.works.append(work)
        return " " * (spoken() != "zh") + f"[{self.works.index(work) + 1}]"

    def entries(self, title: str, lines: Iterable[str] | str) -> str:
        """A few in quotes, or where the appendix has them; nothing if there are none."""
        lines = lines.splitlines() if isinstance(lines, str) else lines
        entries = list(filter(None, map(str.strip, lines)))
        if len(entries) <= _MOST_IN_A_SENTENCE and sum(map(len, entries)) <= _LONGEST_IN_A_SENTENCE:
            return quoted(entries)
        if (title, entries) not in self.lists:
            self.lists.append((title, entries))
        return _("the {count:,} entries of list {number} in the appendix").format(
            count=len(entries), number=self.lists.index((title, entries)) + 1
        )

    def references(self) -> list[str]:
        return [f"[{at}] {WORKS[work].entry()}" for at, work in enumerate(self.works, 1)]


class Run:
    """One run of a step: what was `asked`, what was `used` in the end, and what was `found`."""

    def __init__(self, record: Record, apparatus: Apparatus) -> None:
        self.rows, self.cite, self.entries = record.rows, apparatus.cite, apparatus.entries
        self.asked = SimpleNamespace(**record.options or {})
        self.used = SimpleNamespace(**record.settings)
        self.found = SimpleNamespace(**record.found)
        self.shown = apparatus.shown

    def columns(self, names: Iterable[str]) -> str:
        return quoted(map(self.shown.name, names))

    def listing(self, sentence: str, title: str, lines: Iterable[str] | str | None) -> str:
        """The sentence about a list, unless that is empty."""
        entries = self.entries(title, lines or ())
        return entries and sentence.format(entries)
