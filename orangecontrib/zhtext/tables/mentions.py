"""Where the words of a network stand in the documents."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from Orange.data import Table

from ..core.network.units import Units
from ..core.reading.cells.names import KEYWORDS
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, stage
from ..core.runtime.remarks import Remarks
from ..core.words.alignment import Occurrences
from ..core.words.matching import Matches, as_matched
from .documents import Documents
from .excerpts import BLUE, YELLOW, Mark
from .text_columns import text_columns

MOST_WORDS = 200
_NAMED = 8
_SEPARATORS = ";；", ",，、|/", r"\s"
"""Between keywords. A later kind may stand inside a keyword where an earlier one is in use."""


@dataclass
class Mentions:
    documents: Documents
    words: list[str]
    """In alphabetical order, until `leading` ranks them."""
    uses: Occurrences
    tokens: Occurrences
    """The uses of all words, by which lengths and windows are measured."""
    are_own: bool = False
    """Whether the user listed the words."""
    column: str | None = None
    """That of the authors' keywords, if those are the words."""

    def leading(self, top: int, units: Units) -> "Mentions":
        """The words that most units hold: one text that repeats a word doesn't make it common."""
        spread = units.holding(self.uses, len(self.words)).getnnz(axis=0)
        chosen = np.argsort(-spread, kind="stable")[: min(top, np.count_nonzero(spread))]
        numbers = np.full(len(self.words), -1)
        numbers[chosen] = np.arange(len(chosen))
        uses = self.uses[numbers[self.uses.word] >= 0]
        uses.word = numbers[uses.word]
        return replace(self, words=[self.words[number] for number in chosen], uses=uses)

    def meeting(self, words: Sequence[str], units: Units) -> Occurrences:
        """Every use of one word; of two, those next to each other in a unit that holds both."""
        numbers = [self.words.index(word) for word in words]
        uses = self.uses[np.isin(self.uses.word, numbers)]
        if len(numbers) == 1:
            return uses
        first, last = units.bounds(uses)
        first, last = first[last > first], last[last > first] - 1
        opened, closed = (np.bincount(at, minlength=len(uses.word)) for at in (first, last))
        meets_next = (np.cumsum(opened - closed) > 0) & (uses.word != np.roll(uses.word, -1))
        return uses[meets_next | np.roll(meets_next, 1)]

    def marks(self, uses: Occurrences, first_word: str, row: int) -> list[Mark]:
        own = uses[np.arange(*np.searchsorted(uses.row, [row, row + 1]))]
        spans = np.column_stack([own.start, own.end]) - self.documents.texts().offsets[row]
        colours = (YELLOW if self.words[word] == first_word else BLUE for word in own.word)
        return list(map(Mark, *spans.T.tolist(), colours))


def content_words(
    documents: Documents, without: Collection[str], negation: bool, progress: Progress
) -> Mentions:
    found = documents.expressions(progress, negation)
    tokens = found.single_uses()
    wanted = found.is_content & (np.bincount(tokens.word, minlength=len(found.words)) > 0)
    if unwanted := set(as_matched(without)):
        wanted &= np.array([word not in unwanted for word in as_matched(found.words)], dtype=bool)
    if np.count_nonzero(wanted) < 2:
        raise ZhTextError(
            _("The documents have too few words to link. Check the filters in Chinese Tokenizer.")
        )
    return Mentions(documents, found.words, tokens[wanted[tokens.word]], tokens)


def listed_keywords(data: Table, without: Collection[str]) -> Mentions | None:
    """Each keyword whole, as its author listed it. None if no column lists two."""
    columns = [column for column in text_columns(data.domain) if KEYWORDS.fullmatch(column.name)]
    if not columns:
        return None
    documents = Documents(data[:])  # a table holds one corpus, and `data` keeps its own
    documents.tokens, documents.text_columns = None, columns[:1]
    texts = documents.texts()
    cells = "".join(texts.originals)
    between = next((s for s in _SEPARATORS if re.search(f"[{s}]", cells)), _SEPARATORS[0])
    keyword = re.compile(rf"[^{between}\s](?:[^{between}]*[^{between}\s])?")
    unwanted = set(as_matched(without))
    found = [
        (texts.folded[row][slice(*match.span())], match[0], row, *match.span())
        for row, cell in enumerate(texts.originals)
        for match in keyword.finditer(cell)
    ]
    found = [use for use in found if use[0] not in unwanted]
    # MOOC and Mooc are one keyword, whose name must not depend on the order of the rows.
    spelling = dict(sorted({use[:2] for use in found}, reverse=True))
    words = sorted(spelling.values())
    if len(words) < 2:
        return None
    numbers = {word: number for number, word in enumerate(words)}
    word, row, start, end = np.array([(numbers[spelling[use[0]]], *use[2:]) for use in found]).T
    uses = Occurrences(word, row, start + texts.offsets[row], end + texts.offsets[row])
    return Mentions(documents, words, uses, uses, column=columns[0].name)


def uses_of_names(
    documents: Documents, names: Mapping[str, Sequence[str]], remarks: Remarks, progress: Progress
) -> Matches:
    """They are sought in the text, so it doesn't matter how the tokenizer cut them.

    A match's `word` is the place of its word among the keys of `names`.
    """
    words = list(names)
    owners: dict[str, int] = {}
    for number, word in enumerate(words):
        for name in filter(None, as_matched([word, *names[word]])):
            if owners.setdefault(name, number) != number:
                raise ZhTextError(
                    _("“{}” is a name of both {} and {}. Keep it on one line.").format(
                        name, words[owners[name]], word
                    )
                )
    uses = documents.matches(list(owners), progress=progress)
    uses.word = np.array(list(owners.values()), dtype=int)[uses.word]
    counts = np.bincount(uses.word, minlength=len(words))
    missing = [word for word, count in zip(words, counts, strict=True) if not count]
    if len(missing) == len(words):
        raise ZhTextError(_("None of your words is in the documents. Check their spelling."))
    if missing:
        remarks.warnings.append(_("Not found in the documents: {}").format(some_of(missing)))
    return uses


def own_words(
    documents: Documents, names: Mapping[str, Sequence[str]], remarks: Remarks, progress: Progress
) -> Mentions:
    words = sorted(names)
    if len(words) < 2:
        raise ZhTextError(_("A network needs two words or more. Write each on a line of its own."))
    in_order = {word: names[word] for word in words}
    uses = uses_of_names(documents, in_order, remarks, stage(progress, 0, 0.7))
    if len(np.unique(uses.word)) > MOST_WORDS:
        remarks.warnings.append(_("Only the {} most used of your words count.").format(MOST_WORDS))
    tokens = documents.expressions(stage(progress, 0.7, 1), phrases=False).single_uses()
    return Mentions(documents, words, uses, tokens, are_own=True)


def some_of(words: Sequence[str]) -> str:
    return "、".join(words[:_NAMED]) + "…" * (len(words) > _NAMED)
