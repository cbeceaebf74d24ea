"""Finding the phrases that a form, a shop or a site puts into many texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress
from .markup import DATE_AND_COLON, Stripper
from .pieces import batches, documents
from .tokenizer_options import TokenizerOptions

MOST = 50
_FEWEST_TEXTS = 3
_LEAST_SHARE = 0.002
_LONGEST_LABEL = 10
_USUAL_LABEL = 4
_SHARE_FOR_LONGER = 0.8

# Before a quotation, a colon follows a speaker and not a label.
_LABEL_END = re.compile(f"(?<=[一-鿿]{{2}})(?:(?P<dated>{DATE_AND_COLON})| ?[:：](?![“‘「『]))")
_LABEL = re.compile(f"[一-鿿]{{2,{_LONGEST_LABEL}}}$")
_SPEECH = re.compile(
    "(?:[说道问答曰云称是想为有]|如下|表明|显示|发现|表示|认为|指出|强调|包括|例如|比如)$"
)
_BRACKETED = re.compile("【[一-鿿]{2,8}】")
_SENTENCE = re.compile(r"[^\n。！？!?]{12,}")
_LONGEST_SENTENCE = 80


@dataclass
class FormPhrase:
    phrase: str
    texts: int
    """In how many different texts it stands."""


def form_phrases(
    texts: Sequence[str], options: TokenizerOptions, progress: Progress = no_progress
) -> list[FormPhrase]:
    """Labels such as 外形外观： and 【目的】, and whole sentences; the most common first."""
    # What is removed anyway needs no offer, while a chosen phrase must stay on the list.
    stripper = Stripper(replace(options, remove_phrases=(), cut_off_at=()))
    distinct = list(dict.fromkeys(texts))
    labels: Counter[tuple[str, str]] = Counter()
    found: Counter[str] = Counter()
    for row, text in enumerate(documents(map(stripper.strip, batches(distinct)))):
        if row % 200 == 0:
            progress(row / len(distinct), _("Looking for repeated phrases"))
        labels.update(_label_endings(text))
        sentences = (match.strip() for match in _SENTENCE.findall(text))
        found.update(
            {
                *_BRACKETED.findall(text),
                *(s for s in sentences if 12 <= len(s) <= _LONGEST_SENTENCE),
            }
        )
    fewest = max(_FEWEST_TEXTS, _LEAST_SHARE * len(distinct))
    whole = _whole_labels({label: count for label, count in labels.items() if count >= fewest})
    # A label with a stock answer is offered as the label alone.
    phrases = whole | {
        phrase: count
        for phrase, count in found.items()
        if count >= fewest and not any(label in phrase for label in whole)
    }
    ranked = sorted(phrases, key=lambda phrase: (-phrases[phrase], phrase))
    return [FormPhrase(phrase, phrases[phrase]) for phrase in ranked[:MOST]]


def _label_endings(text: str) -> set[tuple[str, str]]:
    """Nothing shows where a label starts in 很漂亮拍照效果：, so every ending is counted."""
    endings: set[tuple[str, str]] = set()
    for end in _LABEL_END.finditer(text) if "：" in text or ":" in text else ():
        words = _LABEL.search(text, max(0, end.start() - _LONGEST_LABEL), end.start())
        if words and not _SPEECH.search(words[0]):
            colon = "" if end["dated"] else end[0].replace(":", "：")
            endings.update((words[0][start:], colon) for start in range(len(words[0]) - 1))
    return endings


def _whole_labels(counts: dict[tuple[str, str], int]) -> dict[str, int]:
    """A label starts where what comes before it varies; 效果 is too short beside 拍照效果."""
    longer: dict[tuple[str, str], list[int]] = defaultdict(list)
    for (words, colon), count in counts.items():
        longer[words[1:], colon].append(count)
    whole = {
        (words, colon)
        for (words, colon), count in counts.items()
        if (max if len(words) >= _USUAL_LABEL else sum)([0, *longer[words, colon]])
        < _SHARE_FOR_LONGER * count
    }
    return {
        words + colon: counts[words, colon]
        for words, colon in whole
        if not any(
            (words[start:], colon) in whole for start in range(1, len(words) - _USUAL_LABEL + 1)
        )
    }
