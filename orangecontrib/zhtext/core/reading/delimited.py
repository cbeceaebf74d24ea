"""CSV, TSV, and plain text with one document a line or paragraph."""

import csv
import re
from collections import Counter
from itertools import islice

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from ..runtime.remarks import Remarks
from . import limits, refusals
from .cells.names import is_usual_name
from .grid import PARAGRAPHS, Grid, Source, stack
from .header import name_columns
from .lines import lines_of
from .paragraphs import is_wrapped, paragraphs
from .quoting import read_rows, read_single_column

_SEPARATORS = "\t,;|"
_SAMPLED_LINES = 200
_SAMPLED_CHARACTERS = 1_000_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?(?=[\r\n])')


def read_delimited(text: str, source: Source, progress: Progress) -> Grid:
    # The limit is shared by the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_DOCUMENT_CHARACTERS))
    separator, is_plain = source.separator, source.path.suffix.lower() == ".txt"
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], hint[1] if separator is None else separator
    head = list(islice(lines_of(text[:_SAMPLED_CHARACTERS]), _SAMPLED_LINES))
    if not head:
        raise refusals.empty()
    remarks = Remarks()
    if separator is None:
        separator = "\t" * _is_tabbed(head) if is_plain else _guess_separator(head)
        if is_plain and not separator and is_wrapped(text):
            separator = PARAGRAPHS
            remarks.notes.append(
                _("The lines stop in mid-sentence, so they are joined into paragraphs.")
            )
    if separator == PARAGRAPHS:
        grid = name_columns(stack(zip(paragraphs(text))), source.header_row or 0)
    elif len(separator) > 1 or separator in ('"', "\n", "\r"):
        raise ZhTextError(_("The separator must be one character, and not a quotation mark."))
    elif separator:
        if '"' not in head[0]:
            limits.check_shape(1, head[0].count(separator))
        cells, widths = read_rows(text, head, separator, remarks, progress)
        grid = name_columns(cells, source.header_row, widths)
    elif is_plain:
        lines = stack((line.removesuffix("\n"),) for line in lines_of(text, progress))
        grid = name_columns(lines, source.header_row or 0)
    else:
        grid = name_columns(read_single_column(text, remarks, progress), source.header_row)
    grid.separator, grid.remarks = separator, remarks + grid.remarks
    return grid


def _is_tabbed(head: list[str]) -> bool:
    """Excel's "Unicode Text" and many published corpora are tables named .txt."""
    lines = [line for line in head if line.strip()]
    if len(lines) > 1 and sum(map(is_usual_name, lines[0].split("\t"))) > 1:
        return True
    if len(lines) < 2 or all(line.startswith("\t") or line.endswith("\t\n") for line in lines):
        return False
    width, share = _usual_width(lines, "\t")
    return width > 1 and share >= 0.9


def _usual_width(head: list[str], separator: str) -> tuple[int, float]:
    widths = Counter(len(row) for row in csv.reader(head, delimiter=separator) if any(row))
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    return width, widths[width] / max(1, widths.total())


def _guess_separator(head: list[str]) -> str:
    """The one that parts usual names, or else gives most rows the same number of cells."""
    scores = {}
    for separator in _SEPARATORS:
        top = list(islice(filter(any, csv.reader(head, delimiter=separator)), 5))
        width, share = _usual_width(head, separator)
        if top and len(top[0]) > 1 and any(map(is_usual_name, top[0])):
            scores[separator] = 2.0
        elif any(len(row) > 1 and all(map(is_usual_name, row)) for row in top):
            scores[separator] = 1.5
        elif width > 1 and share > 0.6 and not (len(top[0]) == 1 and is_usual_name(top[0][0])):
            scores[separator] = share
    return max(scores, key=scores.__getitem__, default="")
