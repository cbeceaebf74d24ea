"""Refusing a job that cannot fit, before the system starts to swap."""

import psutil

from .errors import ZhTextError
from .i18n import _

GIGABYTE = 2**30
# Systems give up cached memory on demand, so a busy laptop reports less than it can provide.
SHARE_ALWAYS_OBTAINABLE = 0.5


def require_memory(needed: float, way_out: str) -> None:
    memory = psutil.virtual_memory()
    free = max(memory.available, memory.total * SHARE_ALWAYS_OBTAINABLE)
    if needed > free:
        raise ZhTextError(
            _(
                "This needs about {needed:.0f} GB of memory, and {free:.0f} GB are free. {way_out}"
            ).format(needed=needed / GIGABYTE, free=free / GIGABYTE, way_out=way_out)
        )
