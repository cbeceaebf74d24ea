"""Our columns and their values as users see them. Scripts keep the stable English names."""

import re
from collections.abc import Iterable, Sequence

from Orange.data import Domain, Table, Variable

from ..core.runtime.i18n import _
from ..core.terms.counting import CHARACTER_SUFFIX
from . import marks

_NAMED_BY_US = {
    marks.NAMED,
    marks.TOKENS,
    marks.THEME,
    marks.CODE,
    marks.SENTIMENT,
    marks.POLARITY,
    marks.UNPLACED,
}
_NUMBERED = re.compile(r"(.*?)((?: \(\d+\))?)", re.DOTALL)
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


def is_ours(column: Variable) -> bool:
    """Whether we chose its name, as against a user's column that is also called "position"."""
    return not _NAMED_BY_US.isdisjoint(column.attributes)


def shown_name(column: Variable) -> str:
    if marks.TERM in column.attributes:
        return shown_term(column.name)
    if marks.CODE in column.attributes:
        return column.name.replace(" (code)", "")
    return _own_name(column.name) if is_ours(column) else column.name


def _own_name(name: str) -> str:
    """One that the user has since renamed is in neither table, and stays."""
    stem, number = _NUMBERED.fullmatch(name).groups()  # type: ignore[union-attr]
    if shown := _names().get(stem):
        return shown + number
    for pattern, shown in _patterns().items():
        if match := re.fullmatch(pattern, stem):
            return shown.format(match[1]) + number
    return name


def shown_term(term: str) -> str:
    """Also for a bucket with the terms that it holds."""
    if " " not in term:
        return term
    term = _BUCKET.sub(lambda match: _("bucket {}").format(match[1]), term)
    return term.replace(CHARACTER_SUFFIX, _("{} (character)").format(""))


def shown_values(column: Variable) -> Sequence[str]:
    """Of a categorical column, in their order."""
    own: dict[str, str] = {}
    if marks.POLARITY in column.attributes:
        own = {"negative": _("Negative"), "neutral": _("Neutral"), "positive": _("Positive")}
    elif marks.CODE in column.attributes or marks.UNPLACED in column.attributes:
        own = {"no": _("No"), "yes": _("Yes")}
    return [own.get(value, value) for value in column.values] if own else column.values


def shown_cell(column: Variable, value: object) -> str:
    text = column.str_val(value)
    if column.is_discrete and is_ours(column) and text in column.values:
        return shown_values(column)[column.values.index(text)]
    return text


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
