"""Exits with 0 if Orange has wheels for the Python that runs this. Any Python can run it."""

import sys
import sysconfig

SUITS = (
    (3, 11) <= sys.version_info[:2] <= (3, 13)
    and sysconfig.get_platform() not in ("win32", "win-arm64")
    and not sysconfig.get_config_var("Py_GIL_DISABLED")
)
sys.exit(0 if SUITS else 1)
