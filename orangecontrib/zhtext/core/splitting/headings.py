"""Recognising one line as a heading, in the styles of novels, reports, laws and theses."""

import re
import unicodedata
from dataclasses import dataclass

LONGEST_HEADING = 60

_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True))
_DIGITS |= dict(zip("〇壹贰叁肆伍陆柒捌玖", range(10), strict=True)) | {"○": 0, "两": 2, "兩": 2}
_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_TENS = {"廿": "二十", "卅": "三十"}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_NUMBER_WORDS = """
one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty
"""
_ENGLISH = _NUMBER_WORDS.split()

HAN_NUMBER = f"[{''.join([*_DIGITS, *_UNITS, *_TENS])}]{{1,8}}"
_ANY = rf"(?P<number>\d{{1,5}}|{HAN_NUMBER})"
_VOLUME = rf"(?:第(?:{HAN_NUMBER}|\d+)[卷部]|卷{HAN_NUMBER})(?: ?[^ 第]{{1,15}})?"
_BEFORE = rf"(?:(?:正文|《[^《》]{{1,15}}》|{_VOLUME}) ?)?"

NAMED = "named"
# The first style that a document uses twice gives its chapters, so the larger units come first.
# Volumes are an exception: whoever asks for chapters doesn't want three parts of a novel.
STYLES = {
    style: re.compile(pattern, re.IGNORECASE)
    for style, pattern in {
        "chapter": rf"{_BEFORE}第 ?{_ANY} ?[章回]",
        "english": rf"chapter (?P<number>\d{{1,4}}|[ivxlc]{{1,8}}|{'|'.join(_ENGLISH)})\b",
        "part": rf"第 ?{_ANY} ?(?:部分|[篇集幕讲講话話折出齣])",
        "section": rf"第 ?{_ANY} ?[节節]",
        "classic": rf"[一-鿿·]{{1,12}}第{_ANY}$",
        "volume": rf"第 ?{_ANY} ?[卷部编編]",
        "scroll": rf"卷[之第]?{_ANY}",
        "一、": rf"(?P<number>{HAN_NUMBER})(?=[、. ])",
        "1.": r"(?P<number>\d{1,3})(?=[、. ](?!\d))",
        "(一)": rf"\({_ANY}\)",
        "alone": rf"{_ANY}$",
        "1.1": r"\d{1,2}\.(?P<number>\d{1,2})(?![\d%])",
    }.items()
}
UNMISTAKABLE = ("chapter", "english")
"""A list of points may be numbered in any other style."""
LISTS = ("一、", "1.", "(一)", "alone", "1.1")
VOLUMES = ("volume", "scroll")

_NAMES = re.compile(
    "(?:正文 )?(序 ?[章言幕]?|自序|楔 ?子|引 ?[子言]|前 ?言|[尾结結] ?[声聲语語]|[终終]章"
    "|[后後] ?[记記]"
    f"|结束语|致 ?[谢謝]|[参參]考文[献獻]|(?:番外篇?|附 ?[录錄]) ?(?:{HAN_NUMBER}|\\d+|[A-Z])?"
    "|prologue|epilogue)(?=$|[ :·(、])",
    re.IGNORECASE,
)
_SEPARATORS = " :·、.-—_】])(《"
_PROSE = re.compile("[。;]|[,:]$")
# 第四回中, 第三章主要介绍, 第一节课, 第一回合
_GOES_ON = re.compile("[中里内的是则和与及至到课合]|主要|介绍")


@dataclass(frozen=True)
class Heading:
    style: str
    number: int | str
    """The name of a heading that has no number, such as 楔子."""
    is_clear: bool = True
    """False if it might be a sentence that begins with a chapter's number."""


def heading_in(line: str) -> Heading | None:
    line = line.strip()
    if not line or len(line) > LONGEST_HEADING:
        return None
    line = " ".join(unicodedata.normalize("NFKC", line).split())
    bare = line.lstrip("#*=☆★◆●§、【[ \ufeff").rstrip("#*= 】]")
    for style, pattern in STYLES.items():
        if match := pattern.match(bare):
            title = bare[match.end() :]
            is_set_off = not title or title[0] in _SEPARATORS or style == "(一)"
            if not is_set_off and (_GOES_ON.match(title) or _PROSE.search(title)):
                break
            return Heading(
                style, numeral_value(match["number"]), is_set_off and not _PROSE.search(title)
            )
    if (match := _NAMES.match(bare)) and not _PROSE.search(bare):
        return Heading(NAMED, match[1].replace(" ", ""))
    if marks := re.match("(#{1,6}) (?!.*#[^ #])", line):
        return Heading(marks[1], bare)
    return None


def numeral_value(text: str) -> int:
    """一百零一, 一〇一, 101 and CI; old novels write 一百一 for it, too."""
    text = text.lower().translate(str.maketrans(_TENS))
    if text.isdecimal():
        return int(text)
    if text in _ENGLISH:
        return _ENGLISH.index(text) + 1
    if text.isascii():
        values = [_ROMAN[letter] for letter in text]
        return sum(
            -v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True)
        )
    total = digits = 0
    for character in text:
        if character in _UNITS:
            total, digits = total + (digits or 1) * _UNITS[character], 0
        else:
            digits = 10 * digits + _DIGITS[character]
    return total + digits
