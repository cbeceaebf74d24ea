"""Where numba keeps what it has compiled.

Left to itself it tries the library's own folder with `tempfile`, which on Windows takes a refusal
for a clash of names and tries two billion more.
"""

import os
import sys
import sysconfig
from pathlib import Path

from . import user_folders
from .errors import ZhTextError
from .i18n import _

VARIABLE = "NUMBA_CACHE_DIR"
_INSTALLATION = Path(sysconfig.get_path("purelib"))


def _can_hold_code(folder: Path) -> bool:
    # numba gives each library a subfolder, and in a shared cache another user may have made it.
    return user_folders.is_writable(folder) and all(
        user_folders.is_writable(child) for child in folder.iterdir() if child.is_dir()
    )


def choose_cache() -> Path:
    """Call this before importing a library that uses numba. Workers inherit the choice."""
    own = user_folders.cache_folder() / "compiled"
    folders = (Path(os.environ.get(VARIABLE) or own), own, _INSTALLATION / "__pycache__" / "numba")
    folder = next(filter(_can_hold_code, folders), None)
    if folder is None:
        raise ZhTextError(
            _(
                "UMAP needs a folder for its compiled code, but you may write neither to "
                '"{folder}" nor to the folder of Orange. Set Method to t-SNE, or ask whoever looks '
                "after this computer to set {variable} to a folder that you may write to."
            ).format(folder=folders[0], variable=user_folders.VARIABLE)
        )
    os.environ[VARIABLE] = str(folder)
    if config := sys.modules.get("numba.core.config"):
        config.reload_config()
    return folder
