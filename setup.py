"""Copies the manual and the labs into the built package. The rest is in pyproject.toml."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithManualAndLabs(build_py):
    def run(self) -> None:
        super().run()
        if self.editable_mode:
            return
        for name in ("doc", "tutorials"):
            copy = Path(self.build_lib, "orangecontrib", "zhtext", name)
            shutil.rmtree(copy, ignore_errors=True)
            shutil.copytree(name, copy, ignore=shutil.ignore_patterns("*.py", "__pycache__"))


setup(cmdclass={"build_py": BuildWithManualAndLabs})
