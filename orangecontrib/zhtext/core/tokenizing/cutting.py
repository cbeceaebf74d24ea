"""Cutting folded text, around the words that must stay whole.

Such words are found here, not added to an engine, which would miss any with a space, a dot or
another letter case, split OpenAI for AI, and have to be built anew for each list.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import accumulate, groupby, pairwise

from .engines import load_engine
from .folding import lower
from .glued_words import is_glued
from .markup import URL
from .numerals import numerals_in
from .pairs import PairFinder
from .pieces import END
from .tokenizer_options import TokenizerOptions

Cut = Callable[[str], list[str]]
Span = tuple[int, int]

_CONTEXT = 8
# Latin, Greek, Cyrillic and the other alphabets that are written with spaces, and their accents.
_NON_ASCII = "À-ÖØ-öø-ʯ\u0300-\u1fff\uac00-\ud7a3"
_ALPHABETIC = f"0-9A-Za-z{_NON_ASCII}"
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc"
_FLAG = "\U0001f1e6-\U0001f1ff"
_YEAR_WITH_ZERO = "(?=.{1,3}[〇○])[一二][〇○一二三四五六七八九]{3}年"
_ALPHABETIC_PAIR = re.compile(f"[{_ALPHABETIC}]{{2}}")
_UNBROKEN = (
    f"(?<![{_ALPHABETIC}])[0-9A-Za-z]*+(?:(?<=[nN])'[tT](?![A-Za-z])|[{_ALPHABETIC}]++)"
    f"|[{_KANA}]+|[{_FLAG}]{{2}}|{_YEAR_WITH_ZERO}"
)
# Every match of _UNBROKEN holds one of these, and they are much quicker to look for.
_SIGNS = f"{_NON_ASCII}{_KANA}{_FLAG}〇○'"
# The engines don't know these Cantonese words, and so glue them to their neighbours.
_CANTONESE = "佢哋嘅咗啲喺嚟"
_CANTONESE_WORD = f"[我你佢]哋|喺度|[呢嗰]啲|[{_CANTONESE}]"
_HAN_RUN = re.compile("([\u4e00-\u9fd5]+)")
_CHARACTERS = re.compile(r"[0-9]+\.[0-9]+|[0-9A-Za-z]+|.", re.DOTALL)
_SEGMENTS = re.compile(rf"\S+|[\n{END}]")
# The engines know some of these only with capitals, and so miss them in folded text.
_LETTERED_WORDS = ["a股", "b股", "h股", "b超", "c语言", "t恤", "u盘", "x光", "x射线", "卡拉ok"]


def _around(text: str, spans: Iterable[Span], cut: Cut) -> list[str]:
    tokens: list[str] = []
    position = 0
    for start, end in spans:
        tokens += cut(text[position:start])
        tokens.append(text[start:end])
        position = end
    return tokens + cut(text[position:]) if position else cut(text)


def _without_overlaps(spans: list[Span]) -> Iterator[Span]:
    """The leftmost and longest win."""
    reached = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reached:
            reached = end
            yield start, end


class Cutter:
    """`words` are kept whole; so are those of `phrases` that the engine would always split."""

    def __init__(
        self, options: TokenizerOptions, words: Iterable[str], phrases: Iterable[str]
    ) -> None:
        self.engine = load_engine(options.engine)
        self._mode = options.mode
        self._rules = options.rules
        unbroken, signs = _UNBROKEN, _SIGNS
        if not options.remove_urls:
            unbroken, signs = f"{URL}|{unbroken}", f"{signs}:."
        self._keeps_more_whole = options.rules > 1 and options.mode != "characters"
        if self._keeps_more_whole:
            unbroken, signs = f"{unbroken}|{_CANTONESE_WORD}", signs + _CANTONESE
        self._unbroken, self._signs = re.compile(unbroken), re.compile(f"[{signs}]")
        self._words = set(filter(None, words))
        if options.mode != "characters":
            self._words.update(_LETTERED_WORDS)
            self._words.update(phrase for phrase in phrases if len(self.engine.cut(phrase)) > 1)
        lengths = defaultdict(set)
        for word in self._words:
            lengths[word[0]].add(len(word))
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}
        self._starts = PairFinder(lengths, (word[1:2] for word in self._words))
        self._is_lower_case = options.lowercase

    def cut(self, text: str) -> list[str]:
        """Every token, white space and punctuation included."""
        if self._mode == "segmented":
            return _SEGMENTS.findall(text)
        cuts: dict[str, Cut] = {
            "precise": self.engine.cut,
            "search": self.engine.cut_for_search,
            "full": self._cut_all,
            "characters": _CHARACTERS.findall,
        }
        cut = cuts[self._mode]
        spans = self._listed(text)
        if self._keeps_more_whole:
            spans = _without_overlaps([*spans, *numerals_in(text)])
        return _around(text, spans, lambda gap: _around(gap, self._whole(gap), cut))

    def recover(self, tokens: list[str], settled: Container[str]) -> Iterator[str]:
        """The tokens, cut again wherever a listed word hides among those that aren't `settled`."""
        for is_settled, group in groupby(tokens, lambda token: token.lower() in settled):
            run = list(group)
            spans = [] if is_settled else list(self._listed("".join(run)))
            yield from _around("".join(run), spans, self.cut) if spans else run

    def _whole(self, text: str) -> Iterator[Span]:
        """Words that the engines would take apart, such as café and don't."""
        end = 0
        while sign := self._signs.search(text, end):
            start = max(end, text.rfind(END, end, sign.start()))
            end = text.find(END, sign.start()) + 1 or len(text)
            yield from map(re.Match.span, self._unbroken.finditer(text, start, end))

    def _cut_all(self, text: str) -> list[str]:
        # On anything but Chinese, the engines' full modes break numbers and lose characters.
        cuts = self.engine.cut, self.engine.cut_all
        parts = enumerate(_HAN_RUN.split(text))
        return [token for index, part in parts for token in cuts[index % 2](part)]

    def _listed(self, text: str) -> Iterator[Span]:
        """The leftmost, longest occurrences of the listed words."""
        text = text if self._is_lower_case else lower(text)
        end = 0
        for start in self._starts.positions(text):
            if start < end:
                continue
            for length in self._lengths.get(text[start], ()):
                word = text[start : start + length]
                if word in self._words and self._stands_alone(text, start, start + len(word)):
                    end = start + len(word)
                    yield start, end
                    break

    def _stands_alone(self, text: str, start: int, end: int) -> bool:
        """False for an accident of spelling: AI in EMAIL, 北京 in 北京大学, 内卷 in 国内卷烟."""
        if any(edge and _ALPHABETIC_PAIR.match(text, edge - 1) for edge in (start, end)):
            return False
        known = self.engine.knows(text[start:end])
        if not known and end - start > 2:
            return True
        left = max(text.rfind(END, max(0, start - _CONTEXT), start) + 1, start - _CONTEXT)
        tokens = self.engine.cut(text[left : end + _CONTEXT])
        spans = pairwise(accumulate(map(len, tokens), initial=left))
        broken = [
            (first, last)
            for first, last in spans
            for edge in (start, end)
            if first < edge < last and self.engine.knows(text[first:last])
        ]
        # The engine has already weighed a word that it knows against its rivals.
        if len(broken) < (1 if known else 2):
            return True
        return self._rules > 1 and all(
            is_glued(text[start:end], text[first:last], text[first:start], text[end:last])
            for first, last in broken
        )
