"""Downloading a model from Hugging Face or a mirror: the only use of the network."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress
from .model_folder import CONFIG, FILES, NEEDED, WEIGHTS, Layout, only_pickled

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DEFAULT_MODEL_BYTES = 480_000_000
MIRROR = "https://hf-mirror.com"
"""The one that is most used in mainland China."""

_NAME = re.compile(r"(?!.*(--|\.\.))\w[\w.-]{0,95}(?<![.-])/\w[\w.-]{0,95}(?<![.-])", re.ASCII)
_WAIT_SECONDS = 15


def is_hub_name(model: str) -> bool:
    return bool(_NAME.fullmatch(model))


def downloaded(name: str) -> Path | None:
    """Its folder in Hugging Face's own cache, which other programs share. Uses no network."""
    from huggingface_hub import try_to_load_from_cache

    weights = try_to_load_from_cache(name, WEIGHTS)
    return Path(weights).parent if isinstance(weights, str) else None


def file_sizes(name: str, mirror: str = "", progress: Progress = no_progress) -> dict[str, int]:
    """In bytes, of the files that a download would fetch."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import EntryNotFoundError

    sizes, endpoint = {}, _endpoint(mirror)
    with _explained(name, endpoint):
        for file in FILES:
            progress(0, _("Asking for the model's size"))
            url = hf_hub_url(name, file, endpoint=endpoint)
            with suppress(EntryNotFoundError):
                found = get_hf_file_metadata(url, False, _WAIT_SECONDS, endpoint=endpoint)
                sizes[file] = found.size or 0
    if CONFIG in sizes and WEIGHTS not in sizes:
        raise only_pickled()
    if not sizes.keys() >= set(NEEDED):
        raise _not_offered(name, endpoint)
    return sizes


def download(name: str, mirror: str = "", progress: Progress = no_progress) -> Path:
    """Fetches the model anew, so that it also mends a damaged one."""
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    sizes, endpoint, done = file_sizes(name, mirror, progress), _endpoint(mirror), 0.0
    total, status = sum(sizes.values()) or 1, _("Downloading")

    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(file=io.StringIO(), disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal done
            done += n or 0
            progress(min(done / total, 1), status)

    for file in sizes:
        with _explained(name, endpoint):
            # No token is sent: a mirror is another's server.
            path = hf_hub_download(
                name, file, endpoint=endpoint, token=False, force_download=True, tqdm_class=Bar
            )
        if file == CONFIG:
            Layout.of(Path(path).parent)  # refuses another kind of model before its weights
    return Path(path).parent


def _endpoint(mirror: str) -> str:
    from huggingface_hub import constants

    # It would tell the server what else is installed, and call on Hugging Face despite a mirror.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    address = mirror.strip().rstrip("/") or constants.ENDPOINT
    return address if "://" in address else f"https://{address}"


def _not_offered(name: str, endpoint: str) -> ZhTextError:
    return ZhTextError(
        _(
            "{server} offers no sentence model named {name} to the public. Check the name, or "
            "choose a folder."
        ).format(server=endpoint, name=name)
    )


@contextmanager
def _explained(name: str, endpoint: str) -> Iterator[None]:
    try:
        yield
    except ZhTextError:
        raise
    except Exception as error:  # the hub passes on those of whichever HTTP library it has
        if getattr(getattr(error, "response", None), "status_code", 0) in (401, 403, 404):
            raise _not_offered(name, endpoint) from error
        raise ZhTextError(
            _(
                "The model could not be downloaded from {server} ({cause}). Check the network and "
                "the room on the disk, try a mirror such as {mirror}, or choose a folder that "
                "holds the model."
            ).format(server=endpoint, cause=str(error)[:120] or repr(error), mirror=MIRROR)
        ) from error
