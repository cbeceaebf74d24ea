"""The stored form of fitted state: a kind, a version, and plain values and arrays.

Saved models name `restore` in this module, so neither may ever move.
"""

import pkgutil
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from .kinds import KINDS, VERSION

_PACKAGE = __name__.rpartition(".")[0]
_KIND_OF = {f"{_PACKAGE}.{place}": kind for kind, place in KINDS.items()}
_KIND = "zhtext kind"
_SPARSE = "sparse rows"


def restore(kind: str, version: int, state: dict[str, Any]) -> Any:
    """The object that was stored by this or any earlier release."""
    if version == 1:
        from .version_1 import migrate

        kind, state = migrate(kind, state)
    elif version > VERSION or not (kind in KINDS or kind == _SPARSE):
        from ..core.runtime.errors import ZhTextError
        from ..core.runtime.i18n import _

        raise ZhTextError(_("This was saved by a newer Orange3-ZhText. Update the add-on."))
    if kind == _SPARSE:
        from scipy.sparse import csr_matrix

        return csr_matrix((state["data"], state["indices"], state["indptr"]), state["shape"])
    return class_of(kind)(**{name: restored(value) for name, value in state.items()})


def stored(value: Any) -> Any:
    """`value`, with its fitted parts as dicts of plain values and arrays."""
    if hasattr(value, "tocsr"):
        rows = value.tocsr()
        parts = ("data", "indices", "indptr", "shape")
        return _tagged(_SPARSE, {name: getattr(rows, name) for name in parts})
    if is_dataclass(value):
        return _tagged(kind_of(value), _state(value))
    if isinstance(value, list | tuple) and value and is_dataclass(value[0]):
        return list(map(stored, value))
    return value


def restored(value: Any) -> Any:
    """Undoes `stored`."""
    if _is_tagged(value):
        return restore(value[_KIND], value["version"], value["state"])
    if isinstance(value, list) and value and _is_tagged(value[0]):
        return list(map(restored, value))
    return value


def reduced(value: Any, state: dict[str, Any] | None = None) -> tuple:
    """What the `__reduce__` of an object that Orange pickles returns. A dataclass has its state."""
    return restore, (kind_of(value), VERSION, _state(value) if state is None else state)


@cache
def class_of(kind: str) -> Any:
    return pkgutil.resolve_name(f"{_PACKAGE}.{KINDS[kind]}")


def kind_of(value: Any) -> str:
    return _KIND_OF[f"{type(value).__module__}:{type(value).__name__}"]


def _state(value: Any) -> dict[str, Any]:
    return {field.name: stored(getattr(value, field.name)) for field in fields(value)}


def _tagged(kind: str, state: dict[str, Any]) -> dict[str, Any]:
    return {_KIND: kind, "version": VERSION, "state": state}


def _is_tagged(value: Any) -> bool:
    return isinstance(value, dict) and _KIND in value
