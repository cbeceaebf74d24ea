"""Reading the user's lexicon, as it is typed or as other tools and spreadsheets write it."""

import re
import unicodedata
from collections.abc import Iterable

from ..runtime.i18n import _
from ..tokenizing.word_lists import MAX_WORD_LENGTH, name_first, numbered_lines

USUAL = 2.0
"""The weight of 满意, and of a word that is given none."""

_SIDES = {
    name: sign * USUAL
    for sign, names in (
        (1, "positive pos + 正 正面 正向 积极 積極 褒 褒义 褒義"),
        (0, "neutral 中性 中立"),
        (-1, "negative neg - 负 負 负面 負面 负向 負向 消极 消極 贬 貶 贬义 貶義"),
    )
    for name in names.split()
}
_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+)(?:e-[0-9]+|e\+0*[0-9])?", re.IGNORECASE
)
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9]+[\";\s]*$)")
# Chinese has no spaces within a word, while "well done" is one entry.
_BETWEEN = re.compile(
    r"[,、;|=\"\t]|(?<=[一-鿿])[ :]|[ :](?=[一-鿿])"
    rf"|[ :](?=(?:{_NUMBER.pattern}|[-+]|pos|neg|positive|negative|neutral)$)",
    re.IGNORECASE,
)
_HEADER = re.compile(r"^\W*(?:word|term|(?:情感)?[词詞][语語汇彙]?)\b", re.IGNORECASE)


def parse_lexicon(lines: Iterable[str], usual: float | None) -> tuple[dict[str, float], list[str]]:
    """Words with their weights, and a message on the lines that are bad.

    A line has words and then a score or a side, such as 正面. In a list of one side, whose words
    have the weight `usual`, a number gives only the strength.
    """
    weights: dict[str, float] = {}
    bad = []
    for number, line in numbered_lines(lines):
        plain = unicodedata.normalize("NFKC", line).replace("−", "-")
        if re.search('[; \t]|,"', plain):
            plain = _DECIMAL_COMMA.sub(".", plain)
        fields = list(filter(None, map(str.strip, _BETWEEN.split(plain))))
        if not fields or line.startswith("#"):
            continue
        weight = usual
        if len(fields) > 1 and _NUMBER.fullmatch(fields[-1]):
            weight = float(fields.pop())
            weight = weight if usual is None or weight < 0 else weight * usual / abs(usual)
        elif len(fields) > 1 and usual is None:
            weight = _SIDES.get(fields.pop().lower())
        is_muddled = len(fields) > 1 and usual is None and any(map(_NUMBER.fullmatch, fields))
        if weight is None or is_muddled or max(map(len, fields)) > MAX_WORD_LENGTH:
            bad.append((number, line))
        else:
            weights |= dict.fromkeys(fields, weight)
    if usual is None:
        message = _(
            "Lexicon line {number} is skipped: {line}. Write a word and then its score, as in: "
            "踩雷 -2. Bad lines in all: {count}."
        )
    else:
        message = _(
            "Word list line {number} is skipped: {line}. Write one word a line. "
            "Bad lines in all: {count}."
        )
    is_header = usual is None and weights and bad and _HEADER.search(bad[0][1])
    return weights, name_first(bad[1:] if is_header else bad, message)
