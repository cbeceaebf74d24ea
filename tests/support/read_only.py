"""Folders that refuse new files, whoever runs the tests."""

import errno
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch


@contextmanager
def read_only(*folders):
    touch = Path.touch

    def refuse(path, *arguments, **options):
        if any(map(path.is_relative_to, folders)):
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        touch(path, *arguments, **options)

    with patch.object(Path, "touch", refuse):
        yield
