"""Which columns hold the texts to analyse, and which of their cells say nothing."""

import re
from collections.abc import Container, Sequence

import numpy as np

from . import names
from .column import Column

_SAMPLED_CELLS = 100
_SAMPLED_CHARACTERS = 150
# A Chinese character, or a word that is not a part of an id, a path or a URL.
_WORD = re.compile(r"[\u3400-\u9fff\x80-\xff]|(?<!\S)[^\W\d_]+(?![\w:/\\-])")
_DIGITS = re.compile(r"\d+")
_BETWEEN_CHOICES = re.compile(r"[┋|;；→]")
_CITATION = re.compile(r"\[(?:[JMDNC]|EB/OL)\]")
_AMOUNT = re.compile(r"[约約]?[\d.,]+\D{1,3}")

NON_ANSWER = re.compile(
    r"(?=[\s(（暂暫无無没沒n/此该用买评您系默\d-])"  # rules out most texts at once
    r"\s*(?:[(（](?:空|跳[过過])[)）]|[暂暫]?[无無](?:意见|建议|评论|评价)?|[暂暫]?[没沒]有(?:意见|建议)?"
    r"|n/a|null|none|nan|-[23]|/"
    r"|[此该]?(?:用户|买家)(?:暂时?)?(?:未|没有?)(?:及时)?(?:填写|[作做]出|进行)?(?:文字)?评[价论](?:内容)?"
    r"|(?:评价方|[此该]?用户|买家|您)(?:超时)?(?:未|没有)[^,，]{2,10}[,，] ?"
    r"(?:系统)?默认(?:好评|评价|满意)"
    r"|系统默认(?:好评|评[价论])|默认好评|\d+天内买家未作出评价|该用户觉得商品[^,，]{2,6}[,，]给出了?.星好评)"
    r"[\s。.!！~]*",
    re.I,
)
"""What a survey puts for a skipped question, a shop for a missing review, and people for "none"."""


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def _answers(column: Column) -> list[str]:
    """From all along the column's sample."""
    cells = column.sample[:: 1 + len(column.sample) // _SAMPLED_CELLS]
    return [cell[:_SAMPLED_CHARACTERS] for cell in cells]


def _variety(cells: Sequence[str]) -> float:
    """Low for a form letter in which only numbers change, and for a survey's ticked choices."""
    parts = [part for cell in cells for part in _BETWEEN_CHOICES.split(_DIGITS.sub("", cell))]
    return len(set(parts)) / max(1, len(parts))


def _score(column: Column) -> float:
    """The words that an average row has of its own, weighed by what the name promises."""
    name, cells = column.name, _answers(column)
    is_named = bool(names.TEXT.fullmatch(name))
    if names.IDENTIFIER.fullmatch(name) and not is_named:
        return 0
    said = [c for c in cells if not NON_ANSWER.fullmatch(c) and not _AMOUNT.fullmatch(c)]
    filled = np.sum(~column.blank) / max(1, len(column.cells)) * len(said) / max(1, len(cells))
    # Most people skip a survey's open question, so empty cells count only a little against it.
    score = count_words("\n".join(said)) / max(1, len(said)) * _variety(said) * filled**0.5
    if 2 * sum(bool(_CITATION.search(cell)) for cell in said) > len(said) and not is_named:
        return score / 100
    return score * _promise(name) + 1e-6 * is_named


def _promise(name: str) -> float:
    outer_keys = name.rpartition(".")[0]
    if names.TEXT.fullmatch(name):
        if names.REPLY.search(outer_keys) or names.ABOUT_THE_TEXT.search(outer_keys):
            return 1 / 8
        return 24 if names.BODY.search(name) else 8
    if names.NOT_PROSE.search(name):
        return 1 / 100
    if names.REPLY.search(name):
        return 1 / 8
    if names.OPEN_QUESTION.search(name) or names.SUMMARY.fullmatch(name):
        return 3
    if names.TITLE.fullmatch(name):
        return 2
    return 1 / 8 if names.ABOUT_THE_TEXT.search(name) else 1


def guess_texts(columns: Sequence[Column], categories: Container[str] = ()) -> list[Column]:
    """The main text, after its title if each text has its own. Empty if no column has words."""
    if len(columns) == 1 and names.TEXT.fullmatch(columns[0].name):
        return list(columns)
    scores = {c.name: _score(c) / (2 if c.name in categories else 1) for c in columns}
    main = max(columns, key=lambda column: scores[column.name], default=None)
    if main is None or not scores[main.name]:
        return []
    titles = [
        column
        for column in columns
        if names.TITLE.fullmatch(column.name) and scores[column.name]
        if len(set(column.sample)) >= 0.5 * len(set(main.sample))
    ]
    return [main] if main in titles else [*titles[:1], main]
