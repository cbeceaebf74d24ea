"""Where a language model is on this computer. Nothing here uses the network."""

import os
import shutil
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress
from ..runtime.user_folders import is_writable, settings_folder
from ..runtime.writing import replacing, write_file
from . import hub
from .model_folder import ModelError, check_files, digest_of, files_in

_LIBRARIES = ("ctranslate2", "huggingface_hub", "safetensors", "tokenizers")
_REMEMBERED = 10


def has_libraries() -> bool:
    return all(map(find_spec, _LIBRARIES))


def how_to_install() -> str:
    python = sys.executable.replace("pythonw.exe", "python.exe")
    python = f'"{python}"' if " " in python else python
    return _(
        "Language models need libraries that are not installed (about 130 MB). Close Orange, and "
        "type this in a command prompt or terminal:\n{}"
    ).format(f'{python} -m pip install --no-user "Orange3-ZhText[embed]"')


def require_libraries() -> None:
    if not has_libraries():
        raise ZhTextError(how_to_install())


def is_folder(model: str) -> bool:
    return os.path.isdir(model) or not hub.is_hub_name(model)


def folder_of(model: str) -> Path:
    """From a folder's path, or the hub name of a model that has been downloaded."""
    require_libraries()
    folder = Path(os.path.abspath(model)) if is_folder(model) else hub.downloaded(model)
    if folder is None:
        raise ModelError(
            _(
                "The language model {} is not on this computer. In Embed Documents, download it "
                "or choose its folder."
            ).format(model)
        )
    check_files(folder)
    return folder


def folder_with(model: str, digest: str, progress: Progress = no_progress) -> Path:
    """Where that very model is. On another computer, it may be in a folder of the user's."""
    try:
        folder = folder_of(model)
        if digest_of(folder, progress) == digest:
            return folder
        problem = _(
            "This was made with the language model {name} (digest {digest}), but the model of "
            "that name is now a different one. Choose the original's folder in Embed Documents, "
            "or train again."
        )
    except ModelError:
        problem = _(
            "This was made with the language model {name} (digest {digest}), which is missing or "
            "damaged on this computer. In Embed Documents, download it or choose its folder."
        )
    for other in remembered():
        with suppress(ZhTextError):
            if digest_of(folder := folder_of(other), progress) == digest:
                return folder
    raise ModelError(problem.format(name=model, digest=digest[:12]))


def _memory() -> Path:
    return settings_folder() / "language-models.txt"


def remembered() -> list[str]:
    """The models that the user has chosen in the widget, the latest first."""
    with suppress(OSError, ValueError):
        return _memory().read_text("utf-8").splitlines()
    return []


def remember(model: str) -> None:
    if model not in remembered() and is_writable(settings_folder()):
        with suppress(ZhTextError):
            write_file(_memory(), "\n".join([model, *remembered()][:_REMEMBERED]))


def copy_model(model: str, place: str | os.PathLike, progress: Progress = no_progress) -> Path:
    """Puts the model in a folder of its name within `place`, to be handed round."""
    source = folder_of(model)
    target, names = Path(place, Path(model).name), files_in(source)
    for done, name in enumerate(names):
        progress(done / len(names), _("Copying"))
        is_writable((target / name).parent)  # makes the folder; `replacing` says if it could not
        with replacing(target / name) as draft:
            shutil.copyfile(source / name, draft)
    return target
