"""Getting language models, handing them round, and the cache of their vectors."""

import sys
from pathlib import Path

from tqdm import tqdm

from ..core.embedding import finding, hub
from ..core.embedding.finding import copy_model, how_to_install, is_folder, remember, remembered
from ..core.embedding.model_folder import ModelError
from ..core.embedding.vector_cache import clear_vector_cache, vector_cache_size
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.workers import WORKERS

__all__ = [
    "ModelError",
    "clear_vector_cache",
    "copy_model",
    "download_for_script",
    "download_model",
    "download_size",
    "has_libraries",
    "how_to_install",
    "is_folder",
    "is_present",
    "remember",
    "remembered",
    "vector_cache_size",
]


def has_libraries() -> bool:
    return finding.has_libraries()


def is_present(model: str) -> bool:
    """Whether it is a folder, or has been downloaded. Uses no network."""
    return Path(model).is_dir() if is_folder(model) else hub.downloaded(model) is not None


def download_size(name: str, mirror: str = "", progress: Progress = no_progress) -> int:
    """In bytes, as the server gives it."""
    _check(name)
    return sum(WORKERS.run(hub.file_sizes, name, mirror, progress=progress).values())


def download_model(name: str, mirror: str = "", progress: Progress = no_progress) -> Path:
    """From Hugging Face, or from the address `mirror`. Gives the model's folder."""
    _check(name)
    return WORKERS.run(hub.download, name, mirror, progress=progress)


def download_for_script(name: str) -> None:
    title = _("Downloading {}").format(name)
    shape = "{l_bar}{bar}| {elapsed}"
    with tqdm(desc=title, total=1, bar_format=shape, disable=sys.stderr is None) as bar:
        download_model(name, progress=lambda done, status="": bar.update(done - bar.n))


def _check(name: str) -> None:
    finding.require_libraries()
    if not hub.is_hub_name(name):
        raise ZhTextError(
            _("“{name}” is no model's name. One looks like this: {example}").format(
                name=name, example=hub.DEFAULT_MODEL
            )
        )
