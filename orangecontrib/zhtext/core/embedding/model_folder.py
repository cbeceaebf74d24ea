"""The files of a language model. All are data: no code or pickle in its folder is ever read."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress

CONFIG, WEIGHTS, TOKENIZER = "config.json", "model.safetensors", "tokenizer.json"
MODULES, POOLING, SENTENCE = "modules.json", "1_Pooling/config.json", "sentence_bert_config.json"
TOKENIZING = "tokenizer_config.json"
NEEDED = (CONFIG, TOKENIZER, WEIGHTS)
FILES = (MODULES, POOLING, SENTENCE, TOKENIZING, *NEEDED)
"""In the order of a download, so that a model that has its weights is whole."""

_FAMILIES = ("bert", "xlm-roberta")
_KNOWN_MODULES = {"Transformer", "Pooling", "Normalize"}
_MOST_TOKENS = 512  # the cost of a piece grows with the square of its length
_BLOCK = 2**24

_digests: dict[tuple, str] = {}


class ModelError(ZhTextError):
    """The model is missing or damaged, so that getting it again may help."""


def damaged(folder: Path, cause: object) -> ModelError:
    return ModelError(
        _(
            'The language model in "{folder}" is damaged or incomplete ({cause}). Download it '
            "again, or copy its folder again."
        ).format(folder=folder, cause=cause)
    )


@dataclass(frozen=True)
class Layout:
    """What the model's settings say of how to run it."""

    width: int
    layers: int
    heads: int
    epsilon: float
    first_position: int
    most_tokens: int
    lower_case: bool
    by_first_token: bool
    """Whether that token's state stands for the text, and not the mean of all."""

    @classmethod
    def of(cls, folder: Path) -> "Layout":
        config, pooling, sentence = (_settings(folder, f) for f in (CONFIG, POOLING, SENTENCE))
        try:
            modes = {key for key, on in pooling.items() if "pooling_mode_" in key and on}
            modes = {key.split("_")[2] for key in modes} or {pooling.get("pooling_mode", "mean")}
            modules = {each["type"].rpartition(".")[2] for each in _settings(folder, MODULES)}
            if not (
                config["model_type"] in _FAMILIES
                and config.get("hidden_act", "gelu") == "gelu"
                and config.get("position_embedding_type") in (None, "absolute")
                and "auto_map" not in config
                and modes in ({"mean"}, {"cls"})
                and modules <= _KNOWN_MODULES
            ):
                raise _unsupported()
            first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
            room = min(config["max_position_embeddings"] - first, _MOST_TOKENS)
            trained = _settings(folder, TOKENIZING).get("model_max_length") or room
            return cls(
                config["hidden_size"],
                config["num_hidden_layers"],
                config["num_attention_heads"],
                config.get("layer_norm_eps", 1e-12),
                first,
                min(sentence.get("max_seq_length") or trained, room),
                bool(sentence.get("do_lower_case")),
                modes == {"cls"},
            )
        except (KeyError, TypeError, AttributeError) as error:
            raise damaged(folder, repr(error)) from error


def _unsupported() -> ZhTextError:
    return ZhTextError(
        _(
            "This kind of language model cannot be run, and code that comes with a model never "
            "is. Choose a sentence model of the BERT or XLM-RoBERTa family, such as the default."
        )
    )


def only_pickled() -> ZhTextError:
    return ZhTextError(
        _(
            "This model has no model.safetensors. Weights in a .bin file can hide code, so they "
            "are never opened. Choose another model, or get that file for this one."
        )
    )


def _settings(folder: Path, name: str) -> Any:
    try:
        return json.loads((folder / name).read_bytes()) if (folder / name).exists() else {}
    except (OSError, ValueError) as error:
        raise damaged(folder, name) from error


def check_files(folder: Path) -> None:
    absent = [name for name in NEEDED if not (folder / name).is_file()]
    if WEIGHTS in absent and (folder / "pytorch_model.bin").exists():
        raise only_pickled()
    if len(absent) == len(NEEDED):
        raise ModelError(
            _(
                'There is no language model in "{}". Choose the folder that holds '
                "model.safetensors."
            ).format(folder)
        )
    if absent:
        raise damaged(folder, _("it has no {}").format(absent[0]))
    Layout.of(folder)


def files_in(folder: Path) -> list[str]:
    return [name for name in FILES if (folder / name).is_file()]


def digest_of(folder: Path, progress: Progress = no_progress) -> str:
    """SHA-256 of all the files that decide the vectors. They are read again only once changed."""
    try:
        states = {name: (folder / name).stat() for name in files_in(folder)}
        key = folder, *((n, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for n, s in states.items())
        if key not in _digests:
            digest = hashlib.sha256()
            for name, state in states.items():
                digest.update(f"{name} {state.st_size}\n".encode())
                with (folder / name).open("rb") as file:
                    while block := file.read(_BLOCK):
                        progress(file.tell() / state.st_size * (name == WEIGHTS))
                        digest.update(block)
            _digests[key] = digest.hexdigest()
    except OSError as error:
        raise damaged(folder, error.strerror) from error
    return _digests[key]
