"""The records in JSON and JSON Lines, however they are wrapped, keyed or indented."""

import json
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from ..runtime.remarks import Remarks
from .cells import names
from .cells.prose import count_words
from .grid import Grid, columns_of, stack
from .header import name_columns

# Numbers stay as they were written, so a long id keeps its digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
_BETWEEN = re.compile(r"(?:[\s,;)]|[A-Za-z_$][\w$.]{0,99}\()*")
"""What stands between values. Shops wrap each page of reviews in a call of JavaScript."""
_SAMPLED_RECORDS = 50
_WORDS_OF_A_STATUS = 10
"""A wrapper says little more than "request succeeded"."""
_VALUES_PER_REPORT = 500

Keys = tuple[str, ...]


def is_record(line: str) -> bool:
    try:
        return isinstance(_DECODER.decode(line), dict)
    except (ValueError, RecursionError):
        return False


def read_json(text: str, progress: Progress) -> Grid:
    remarks = Remarks()
    try:
        head, items = _peek(_items(_values(text.rstrip(), progress)))
        if len(head) > 1 and all(isinstance(item, list) for item in head):
            return name_columns(stack(list(map(_cell, _listed(row))) for row in items), None)
        records = _unwrapped(map(_as_record, items), remarks)
        columns = columns_of(dict(_flatten(record)) for record in records)
    except RecursionError:
        raise ZhTextError(_("The JSON is nested too deeply. Write a flat record a line.")) from None
    return Grid(columns, remarks)


def _values(text: str, progress: Progress) -> Iterator[Any]:
    position, count, is_line_by_line = 0, 0, False
    while (start := _BETWEEN.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        if count % _VALUES_PER_REPORT == 0:
            progress(start / len(text))
        try:
            value, position = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # A line that was cut short shows as an error only in the next one.
            line_end = text.find("\n", start, error.pos) if is_line_by_line else -1
            place = json.JSONDecodeError("", text, error.pos if line_end < 0 else line_end)
            raise ZhTextError(
                _(
                    "Line {line} is not valid JSON at character {column}. Mend it; each line must "
                    "be a whole record, such as {example}."
                ).format(line=place.lineno, column=place.colno, example='{"text": "…"}')
            ) from None
        is_line_by_line = is_line_by_line if count else text.find("\n", start, position) < 0
        count += 1
        yield value


def _items(values: Iterable[Any], depth: int = 0) -> Iterator[Any]:
    """Lists are opened, apart from an inner one of plain values, which is a table's row."""
    for value in values:
        if isinstance(value, list) and (not depth or not value or isinstance(value[0], dict)):
            yield from _items(value, depth + 1)
        else:
            yield value


def _peek(items: Iterator[Any]) -> tuple[list[Any], Iterator[Any]]:
    head = list(islice(items, _SAMPLED_RECORDS))
    return head, chain(head, items)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _as_record(item: Any) -> dict:
    if isinstance(item, list):
        return {f"column {place}": cell for place, cell in enumerate(item, 1)}
    return item if isinstance(item, dict) else {"text": item}


def _unwrapped(records: Iterator[dict], remarks: Remarks) -> Iterator[dict]:
    """The records, or those inside them if they are only wrappers, such as a site's pages."""
    head, records = _peek(records)
    weights: Counter[Keys] = Counter()
    worded: set[Keys] = set()
    for record in head:
        for keys, inner in _collections(record, is_alone=len(head) == 1):
            sample = inner[:_SAMPLED_RECORDS]
            weights[keys] += len(inner) * (1 + sum(map(_weight, sample)) // len(sample))
            worded |= {keys} if any(map(_has_text, sample)) else set()
    if not weights:
        return records
    best = max(weights, key=lambda keys: (keys in worded, weights[keys]))
    has_own_text = any(map(_has_text, head))
    own = sum(_weight(record, weights) for record in head)
    if has_own_text:
        is_wrapper = len(head) == 1 and best in worded and weights[best] > own
    elif len(head) == 1:
        is_wrapper = weights[best] > own or own < _WORDS_OF_A_STATUS
    else:
        is_wrapper = best in worded or weights[best] > _WORDS_OF_A_STATUS * own
    if not is_wrapper:
        if best in worded:
            note = _("The texts under “{}” have no rows of their own: each record keeps its list.")
            remarks.notes.append(note.format(".".join(best)))
        return records
    if best:
        remarks.notes.append(_("The records under “{}” are read.").format(".".join(best)))
    if others := [".".join(keys) for keys in worded if keys != best]:
        warning = _("Other lists of texts in the file are left out: {}")
        remarks.warnings.append(warning.format(", ".join(sorted(others)[:5])))
    return _unwrapped(_inner_records(records, best, len(head) > 1, remarks), remarks)


def _inner_records(
    wrappers: Iterator[dict], keys: Keys, inherit: bool, remarks: Remarks
) -> Iterator[dict]:
    """With several wrappers, their own values, such as a shop's name, go to each record."""
    without = 0
    for wrapper in wrappers:
        inner = dict(_collections(wrapper, is_alone=not inherit)).get(keys, [])
        without += not inner
        own = {k: v for k, v in wrapper.items() if inherit and keys and isinstance(v, str)}
        yield from (record | {k: v for k, v in own.items() if k not in record} for record in inner)
    if without:
        warning = _("Entries with nothing under “{}”, left out: {:,}")
        remarks.warnings.append(warning.format(".".join(keys), without))


def _collections(value: Any, is_alone: bool, keys: Keys = ()) -> Iterator[tuple[Keys, list[dict]]]:
    """Each run of records within a value, with the keys that lead to it."""
    if isinstance(value, list):
        # Beside other records, a list of plain values is more likely tags than documents.
        if value and (is_alone or isinstance(value[0], dict)):
            yield keys, list(map(_as_record, _items([value])))
    elif isinstance(value, dict):
        if is_alone and (spread := _spread(value)):
            yield keys, spread
        else:
            for key, inner in value.items():
                yield from _collections(inner, is_alone, (*keys, key))


def _spread(value: dict) -> list[dict]:
    """The records of a table that is kept by column, or whose records are kept by key."""
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        header = list(map(_cell, value["columns"]))
        if all(isinstance(row, list) for row in value["data"]):
            return [dict(zip(header, row, strict=False)) for row in value["data"]]
    if not parts:
        return []
    if all(isinstance(part, dict) and part for part in parts):
        if all(key.isdecimal() for key in parts[0]) and parts[0].keys() == parts[-1].keys():
            cells = [[part.get(row) for part in parts] for row in parts[0]]
            if not isinstance(cells[0][0], dict):
                return [dict(zip(value, row, strict=True)) for row in cells]
        shared = len(parts[0].keys() & parts[-1].keys())
        if len(parts) > 1 and 2 * shared >= min(len(parts[0]), len(parts[-1])):
            return [{"key": key} | part for key, part in value.items()]
    if len(parts) > 1 and all(isinstance(part, list) for part in parts):
        firsts = [part[0] for part in parts if part]
        are_plain = not any(isinstance(first, dict) for first in firsts)
        if are_plain and len(set(map(len, parts))) == 1 and any(map(names.is_usual_name, value)):
            return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
        if len({frozenset(_as_record(first)) for first in firsts}) == 1:
            return [{"key": key} | _as_record(item) for key in value for item in value[key]]
    are_ids = len(parts) > 1 and all(re.search(r"\d", key) for key in value)
    if are_ids and all(isinstance(part, str) for part in parts):
        return [{"key": key, "text": part} for key, part in value.items()]
    return []


def _has_text(record: dict, prefix: str = "") -> bool:
    """Whether a key of its own, outside any list, is named as a text and holds words."""
    return any(
        _has_text(value, f"{key}.")
        if isinstance(value, dict)
        else isinstance(value, str)
        and (names.TEXT.fullmatch(key) or names.TEXT.fullmatch(prefix + key))
        and count_words(value[:50])
        for key, value in record.items()
    )


def _weight(value: Any, outside: Container[Keys] = (), keys: Keys = ()) -> int:
    """The words in a value, `outside` the parts that those keys lead to."""
    if keys in outside:
        return 0
    if isinstance(value, dict):
        return sum(_weight(inner, outside, (*keys, key)) for key, inner in value.items())
    if isinstance(value, list):
        return sum(map(_weight, value))
    return count_words(value) if isinstance(value, str) else 0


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
