"""A codebook as it is typed and saved: a line for each code, as in 早餐：早餐，早饭."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from os import PathLike
from pathlib import Path

from ..reading.dispatch import read_grid
from ..reading.grid import Source
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import no_progress
from ..runtime.writing import write_file
from ..tokenizing.word_lists import read_word_list
from .rules import as_typed

MOST_CODES, MOST_CHARACTERS = 200, 50_000
# A tab is what pasting from a spreadsheet puts after the name.
_NAMED = re.compile('([^:：=＝\t"“]*)[:：=＝\t](.*)')
_NOT_IN_A_NAME = re.compile(r'[:：=＝"“#＃_\s]+')
_FIRST_WORD = re.compile(r"[^,，、;；]*?(?=[,，、;；]|(?<=[一-鿿])\s|$)")
_NAME_HEADER = re.compile(
    r"(?i)codes?|name|category|(编码|代码|类别|类目|分类|主题|维度)(名称)?|名称"
)
_WORDS_HEADER = re.compile(
    r"(?i)((key ?)?words?|terms?|(关键|特征|主题)?[词字][语表汇]?|规则) ?\d*"
)


def split_line(line: str) -> tuple[str, str]:
    """The code's name and its words. With no name, it is named for its first word.

    A blank line and a remark, which starts with #, have no name.
    """
    line = line.strip()
    if line.startswith(("#", "＃")):
        return "", ""
    named = _NAMED.fullmatch(line)
    name, words = (named[1].strip(), named[2].strip()) if named else ("", line)
    first = _FIRST_WORD.match(words)
    return " ".join((name or (first[0] if first else "")).split()), words


def parse_codebook(text: str) -> dict[str, str]:
    """Each name with its words. Lines with the same name make one code."""
    codes: dict[str, list[str]] = {}
    for name, words in map(split_line, text.splitlines()):
        if name:
            codes.setdefault(name, []).append(words)
    return {name: "，".join(filter(None, lines)) for name, lines in codes.items()}


def with_word(line: str, word: str) -> str:
    """The line of a code with one more word. From a blank line comes a new code."""
    name, words = split_line(line)
    words = "，".join(filter(None, [words.rstrip(",，、;；"), as_typed(word)]))
    return f"{name or _as_name(word)}：{words}"


def check_size(codes: Mapping[str, str]) -> None:
    if len(codes) > MOST_CODES or sum(map(len, codes.values())) > MOST_CHARACTERS:
        raise _too_large()


def _too_large() -> ZhTextError:
    return ZhTextError(
        _("A codebook can have {:,} codes and {:,} characters. Divide it into two.").format(
            MOST_CODES, MOST_CHARACTERS
        )
    )


def read_codebook(path: str | PathLike) -> str:
    """From a text file, or a spreadsheet with each code's name first and then its words."""
    path = Path(path)
    if path.suffix.lower() in (".xlsx", ".xls"):
        columns = read_grid(Source(path, header_row=0), no_progress).columns
        lines = _lines(zip(*(column.cells for column in columns), strict=True))
    else:
        lines = [line for line in read_word_list(path) if not line.startswith("```")]
        if path.suffix.lower() in (".csv", ".tsv"):
            lines = _lines(_cells(lines))
    text = "\n".join(map(str.strip, lines)).strip()
    if not (codes := parse_codebook(text)):
        raise ZhTextError(_("The file has no codes. Write one a line, as in 早餐：早餐，早饭"))
    check_size(codes)
    return text


def write_codebook(text: str, path: str | PathLike) -> None:
    # Without the byte order mark, an older Notepad would take it for GBK.
    write_file(path, "\ufeff" + "\r\n".join([*text.splitlines(), ""]))


def _cells(lines: Sequence[str]) -> list[list[str]]:
    """Codes have unequal numbers of words, which the reader of tables would refuse."""
    text = "\n".join(lines)
    separator = re.search("[,;\t]", re.sub('"[^"]*"', "", text))
    rows = csv.reader(io.StringIO(text), delimiter=separator[0] if separator else ",")
    try:
        return [row for row in rows if not (row and row[0].startswith("sep="))]
    except csv.Error:  # a cell beyond the module's limit
        raise _too_large() from None


def _lines(table: Iterable[Sequence[str]]) -> list[str]:
    """Under a header, only the columns of names and of words are read."""
    filled = filter(any, ([cell.strip() for cell in row] for row in table))
    columns = filter(any, zip_longest(*filled, fillvalue=""))
    rows: list[Sequence[str]] = list(zip(*columns, strict=True))
    for number, row in enumerate(rows, 1):
        names = [at for at, cell in enumerate(row) if _NAME_HEADER.fullmatch(cell)]
        words = [at for at, cell in enumerate(row) if _WORDS_HEADER.fullmatch(cell)]
        if names and words:
            words += (at for at in range(words[-1], len(row)) if not row[at])
            rows = [[cells[at] for at in (names[-1], *words)] for cells in rows[number:]]
            break
    codes: dict[str, list[str]] = {}
    name = ""
    for first, *others in rows:
        if named := _NAMED.fullmatch(" ".join(first.split())):
            first, others = named[1], [named[2], *others]
        name = first or name  # of cells that are merged, only the first is filled
        codes.setdefault(name, []).extend(cell.replace("\n", "，") for cell in others if cell)
    return [
        f"{_as_name(name)}：{'，'.join(cells)}" if cells else name for name, cells in codes.items()
    ]


def _as_name(text: str) -> str:
    return _NOT_IN_A_NAME.sub(" ", text).strip()
