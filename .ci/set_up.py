"""Makes or updates the environment of run.cmd and test.cmd. Usage: set_up.py FOLDER"""

import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


def set_up(folder: Path) -> int:
    python, stamp = folder / "Scripts" / "python.exe", folder / "installed"
    # An editable install points to the project, so one that has moved is installed again.
    wanted = bytes(PROJECT) + (PROJECT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return 0
    print("Installing Orange and Chinese Text. This needs a network, and takes some minutes.")
    if not (folder / "Scripts" / "pip.exe").exists():
        venv.create(folder, with_pip=True)
    install = ["install", "--prefer-binary", "--editable", f"{PROJECT}[qt,test]"]
    status = subprocess.call([python, "-m", "pip", *install])
    if status == 0:
        stamp.write_bytes(wanted)
    return status


if __name__ == "__main__":
    try:
        sys.exit(set_up(Path(sys.argv[1])))
    except PermissionError as error:
        sys.exit(f"{error}\nCopy this folder to one that you may write to, such as Documents.")
