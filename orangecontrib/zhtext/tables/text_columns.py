"""Finding the columns that hold text, and reading them."""

import re
from collections.abc import Sequence

import numpy as np
from Orange.data import Domain, Table, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.tokenizing.tokenization import joined, no_such_text
from . import marks

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 2000
_WORDS_IN_A_LABEL = 5
_TITLE = re.compile("标题|標題|题目|題目|题名|題名|篇名|title|headline", re.IGNORECASE)
_BODY = re.compile("正文|内容|內容|全文|文本|text|content|body", re.IGNORECASE)
_NOT_PROSE = re.compile(
    "关键[词字]|關鍵[詞字]|标签|標籤|链接|連結|网址|網址|编号|編號|作者|路径|文件名"
    "|(?<![a-z])(?:keywords?|tags?|id|url|link|authors?|path|file)(?![a-z])",
    re.IGNORECASE,
)
# A Chinese character, or a word that is not a part of an id, a path or a URL.
_WORD = re.compile(r"[\u3400-\u9fff\x80-\xff]|(?<!\S)[^\W\d_]+(?![\w:/\\-])")


def text_columns(domain: Domain) -> list[Variable]:
    """The columns that can be cut. Orange types repetitive text as categorical."""
    return [
        column
        for column in domain.metas + domain.variables
        if (column.is_string or column.is_discrete) and marks.TOKENS not in column.attributes
    ]


def column_texts(data: Table, column: Variable) -> list[str]:
    """A string for each row; a missing value is an empty one."""
    metas = data.domain.metas
    # Orange's own look-up would first hash all the term columns.
    is_text_meta = column.is_string and column in metas
    values = data.metas[:, metas.index(column)] if is_text_meta else data.get_column(column)
    if column.is_discrete:
        labels = np.array([*column.values, ""], dtype=object)
        return labels[np.nan_to_num(values, nan=-1).astype(int)].tolist()
    if column.is_continuous:
        return ["" if np.isnan(value) else f"{value:.15g}" for value in values.astype(float)]
    return [value if isinstance(value, str) else "" for value in values.tolist()]


def joined_texts(data: Table, columns: Sequence[Variable]) -> list[str]:
    return joined(column_texts(data, column) for column in columns)


def find_text_column(domain: Domain, name: str) -> Variable:
    if name not in domain:
        raise no_such_text(name)
    if domain[name].is_continuous:
        raise ZhTextError(
            _("The column {} holds numbers, not text. Choose a text column.").format(name)
        )
    return domain[name]


def guess_text_columns(data: Table) -> list[Variable]:
    """The main text, after its title if it has one. Empty if the table has no text."""
    sizes = {column: _mean_words(data, column) for column in text_columns(data.domain)}
    candidates = [
        column
        for column, size in sizes.items()
        if column not in data.domain.class_vars or size >= _WORDS_IN_A_LABEL
    ]
    if not candidates:
        return []

    def likelihood(column: Variable) -> tuple[bool, float]:
        prose = sizes[column] > 0 and not _NOT_PROSE.search(column.name)
        weight = (2 if column.is_string else 1) * (4 if _BODY.search(column.name) else 1)
        return prose, weight * sizes[column] + column.is_string

    main = max(candidates, key=likelihood)
    titles = [c for c in candidates if _TITLE.search(c.name) and likelihood(c)[0]]
    return [main] if main in titles else [*titles[:1], main]


def sample_of(texts: Sequence[str]) -> list[str]:
    """The beginnings of texts from all over the table."""
    step = max(1, len(texts) // _SAMPLE_ROWS)
    return [text[:_SAMPLE_CHARACTERS] for text in texts[::step]]


def _mean_words(data: Table, column: Variable) -> float:
    sample = sample_of(column_texts(data, column))
    return len(_WORD.findall("\n".join(sample))) / max(1, len(sample))
