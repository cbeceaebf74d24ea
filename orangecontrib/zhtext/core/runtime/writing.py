"""The one way in which files are written."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import ZhTextError
from .i18n import _


@contextmanager
def replacing(path: str | os.PathLike) -> Iterator[Path]:
    """An empty draft to fill, which takes the place of `path` only once it is whole."""
    target = Path(os.path.realpath(path))
    # Not from `tempfile`, which on Windows tries a read-only folder two billion times.
    draft = target.with_name(f".draft-{secrets.token_hex(4)}{target.suffix}")
    try:
        draft.open("xb").close()
        if target.exists():
            target.open("ab").close()  # a file that is protected or open in Excel stays so
            shutil.copymode(target, draft)
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())  # some disks say only now that they are full
        draft.replace(target)
    except OSError as error:
        raise ZhTextError(
            _(
                'Cannot write "{name}": {cause}. Close the file if it is open, make room on the '
                "disk, or choose another folder."
            ).format(name=path, cause=error.strerror or error)
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: str | os.PathLike, content: bytes | str) -> None:
    """Text is written as UTF-8."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
