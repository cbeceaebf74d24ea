"""JSON Lines, and a JSON list of the same records."""

import json
from collections.abc import Iterator
from typing import Any

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from .cells.column import Column
from .grid import Grid, stack
from .header import unique_names
from .lines import lines_of

# Numbers stay as they were written, so a long id keeps its digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)


def is_record(line: str) -> bool:
    try:
        return isinstance(_DECODER.decode(line), dict)
    except (ValueError, RecursionError):
        return False


def read_json(text: str, progress: Progress) -> Grid:
    positions: dict[str, int] = {}

    def row(record: Any) -> list[str]:
        cells = [""] * len(positions)
        for key, cell in _flatten(record if isinstance(record, dict) else {"text": record}):
            position = positions.setdefault(key, len(positions))
            cells[position : position + 1] = [cell]
        return cells

    try:
        cells = stack(map(row, _records(text, progress)))
    except RecursionError:
        raise ZhTextError(_("The JSON is nested too deeply. Write a flat record a line.")) from None
    return Grid([Column(name, cells[:, i]) for i, name in enumerate(unique_names(positions))])


def _records(text: str, progress: Progress) -> Iterator[Any]:
    first = next((line.strip() for line in lines_of(text, progress) if line.strip()), "")
    if first.startswith("[") or (first.startswith("{") and first.endswith(("{", "["))):
        whole = _parse(text, 1)
        yield from whole if isinstance(whole, list) else _unwrap(whole)
        return
    for number, line in enumerate(lines_of(text, progress), 1):
        if not line.isspace():
            yield _parse(line.rstrip(), number)


def _unwrap(record: dict) -> list:
    """The records of {"data": [...]}, or else the record itself."""
    lists = [v for v in record.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    return lists[0] if len(lists) == 1 else [record]


def _parse(text: str, first_line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise ZhTextError(
            _(
                "Line {line} is not valid JSON at character {column}. Mend it; each line must be "
                "a whole record, such as {example}."
            ).format(
                line=first_line + error.lineno - 1, column=error.colno, example='{"text": "…"}'
            )
        ) from None


def _flatten(record: dict, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, _cell(value)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return " ".join(map(_cell, value))
    return "" if value is None else json.dumps(value, ensure_ascii=False)
