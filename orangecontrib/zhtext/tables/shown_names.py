"""Our columns and their values as users see them. Scripts keep the stable English names."""

import json
import re
from collections.abc import Iterable, Sequence

from Orange.data import Domain, Table, Variable

from ..core.runtime.i18n import _
from ..core.terms.counting import CHARACTER_SUFFIX
from . import marks

_MARKS = (
    marks.TERM,
    marks.TOKENS,
    marks.THEME,
    marks.CODE,
    marks.SENTIMENT,
    marks.POLARITY,
    marks.UNPLACED,
    marks.NAMED,
)
_NUMBER = re.compile(r" \(\d+\)$")
_NUMBERED_GROUP = re.compile(r"(Theme|Cluster) (\d+)")
_BUCKET = re.compile(r"^bucket (\d+)(?=:|$)")


def _names() -> dict[str, str]:
    return {
        "text": _("text"),
        "label": _("label"),
        "file": _("file"),
        "name": _("file name"),
        "year": _("year"),
        "date": _("date"),
        "title": _("title"),
        "abstract": _("abstract"),
        "keywords": _("keywords"),
        "author": _("author"),
        "institution": _("institution"),
        "source": _("source"),
        "type": _("type"),
        "doi": "DOI",
        "url": _("web address"),
        "document": _("document"),
        "position": _("position"),
        "heading": _("heading"),
        "fold": _("fold"),
        "tokens": _("tokens"),
        "term": _("term"),
        "weight": _("weight"),
        "Theme": _("Theme"),
        "Cluster": _("Cluster"),
        "unplaced": _("Not on the map"),
        "sentiment": _("Sentiment score"),
        "polarity": _("Polarity"),
        "predicted": _("predicted"),
        "confidence": _("confidence"),
        "similarity": _("similarity"),
    }


def _patterns() -> dict[str, str]:
    return {
        r"column (\d+)": _("column {}"),
        r"share of (.*)": _("share of {}"),
        r"(.*) length": _("{} length"),
        r"(.*) \(filled\)": _("{} (filled)"),
        r"(.*) \(scaled\)": _("{} (scaled)"),
    }


def own_mark(column: Variable) -> str:
    """What tells it from a user's column that is also called "position"; empty for theirs."""
    return next((mark for mark in _MARKS if mark in column.attributes), "")


def shown_name(column: Variable) -> str:
    return name_as_shown(column.name, own_mark(column))


def name_as_shown(name: str, mark: str) -> str:
    if mark == marks.TERM:
        return shown_term(name)
    if mark == marks.CODE:
        return name.replace(" (code)", "")
    return _own_name(name) if mark else name


def _own_name(name: str) -> str:
    """One that the user has since renamed is in neither table, and stays."""
    stem = _NUMBER.sub("", name)
    number = name[len(stem) :]
    if shown := _names().get(stem):
        return shown + number
    for pattern, shown in _patterns().items():
        if match := re.fullmatch(pattern, stem):
            return shown.format(match[1]) + number
    return name


def shown_term(term: str) -> str:
    """Also for a bucket with the terms that it holds."""
    term = _BUCKET.sub(lambda match: _("bucket {}").format(match[1]), term)
    return term.replace(CHARACTER_SUFFIX, _("{} (character)").format(""))


def shown_values(column: Variable) -> list[str]:
    """Of a categorical column, in their order."""
    return values_as_shown(column.values, own_mark(column))


def values_as_shown(values: Sequence[str], mark: str) -> list[str]:
    own: dict[str, str] = {}
    if mark == marks.POLARITY:
        own = {"negative": _("Negative"), "neutral": _("Neutral"), "positive": _("Positive")}
    elif mark in (marks.CODE, marks.UNPLACED):
        own = {"no": _("no"), "yes": _("yes")}
    elif mark in (marks.THEME, marks.NAMED):
        own = {value: shown_group(value) for value in values}
    return [own.get(value, value) for value in values]


def shown_group(name: str) -> str:
    """A theme or cluster that has no words to be named by has a number."""
    if match := _NUMBERED_GROUP.fullmatch(name):
        return f"{_own_name(match[1])} {match[2]}"
    return name


def shown_cell(column: Variable, value: object) -> str:
    text = column.str_val(value)
    return values_as_shown([text], own_mark(column))[0]


def shown_names(columns: Iterable[Variable]) -> dict[str, str]:
    """By their stable names, and all different: beside the user's 主题, ours is 主题 (2)."""
    names = {column.name: shown_name(column) for column in columns}
    taken = {name for name, shown in names.items() if name == shown}
    for name, wanted in names.items():
        if name != wanted:
            shown, number = wanted, 1
            while shown in taken:
                number += 1
                shown = f"{wanted} ({number})"
            names[name] = shown
            taken.add(shown)
    return names


def shown_choices(table: Table | None, names: Iterable[str]) -> dict[str, str]:
    """As `shown_names`, for columns given by name. A name that the table lacks stays as it is."""
    plain = {name: name for name in names}
    domain = Domain([]) if table is None else table.domain
    return plain | shown_names(domain[name] for name in plain if name in domain)


def own_marks(table: Table) -> dict[str, str]:
    """By name, those of its columns but the terms, and of the columns that it sums up."""
    columns = (
        column for column in table.domain.variables + table.domain.metas if not column.sparse
    )
    own = {column.name: mark for column in columns if (mark := own_mark(column))}
    return json.loads(table.attributes.get(marks.OWN_COLUMNS, "{}")) | own


class Shown:
    """For columns that are known only by name, from the history of these tables."""

    def __init__(self, tables: Iterable[Table] = ()) -> None:
        self._marks = {name: mark for table in tables for name, mark in own_marks(table).items()}

    def name(self, column: str) -> str:
        return name_as_shown(column, self._marks.get(column, ""))

    def values(self, column: str, values: Sequence[str]) -> list[str]:
        return values_as_shown(values, self._marks.get(column, ""))


def as_shown(table: Table) -> Table:
    """The same cells under the names that users see, for a file that a person will read."""
    domain = table.domain
    names = shown_names(domain.variables + domain.metas)

    def renamed(column: Variable) -> Variable:
        values = {"values": shown_values(column)} if column.is_discrete else {}
        return column.copy(name=names[column.name], **values)

    roles = domain.attributes, domain.class_vars, domain.metas
    shown = Domain(*(list(map(renamed, role)) for role in roles))
    return Table.from_numpy(shown, table.X, table.Y, table.metas)
