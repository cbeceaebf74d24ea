"""A disk that is full."""

import errno
import os
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch


@contextmanager
def full_disk(extension):
    """Files of that extension are cut short, and the system says so when they are flushed."""
    open_path, opened = Path.open, {}

    def remember(path, *arguments, **options):
        file = open_path(path, *arguments, **options)
        opened[file.fileno()] = path
        return file

    def flush(descriptor):
        if opened[descriptor].suffix == f".{extension}":
            os.ftruncate(descriptor, 10)
            raise OSError(errno.ENOSPC, "No space left on device")

    with patch.object(Path, "open", remember), patch.object(os, "fsync", flush):
        yield
