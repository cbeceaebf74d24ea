"""A stand-in for a language model, which needs neither the extra nor a download."""

import json
import zlib
from contextlib import contextmanager

import numpy as np
import pytest

from orangecontrib.zhtext.core.embedding import finding, hub, language_model
from orangecontrib.zhtext.core.runtime import user_folders
from tests.support.theme_data import SUBJECTS

WIDTH = 24
CONFIG = {
    "model_type": "bert",
    "hidden_size": WIDTH,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "max_position_embeddings": 64,
}


def write_model(folder, weights="weights", **config):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(CONFIG | config))
    (folder / "tokenizer.json").write_text("{}")
    (folder / "model.safetensors").write_text(weights)
    return str(folder)


def _noise(text):
    return np.random.default_rng(zlib.crc32(text.encode())).standard_normal(WIDTH)


class StandIn:
    """Knows the subject of each word of `SUBJECTS`. `read` lists the texts that it was given."""

    def __init__(self, folder):
        self.folder, self.read = write_model(folder), []

    def __call__(self, texts, progress):
        progress(0)
        self.read += texts
        vectors = np.array([_noise(text) + 2 * _noise("any text") for text in texts])
        for subject, words in SUBJECTS.items():
            uses = [sum(map(text.count, words.split())) for text in texts]
            vectors += np.outer(uses, _noise(subject))
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@contextmanager
def standing_in(folder):
    """In a new user's home, on a computer with no model from the hub."""
    model = StandIn(folder / "模型")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(user_folders.VARIABLE, str(folder / "home"))
        patch.setattr(finding, "has_libraries", lambda: True)
        patch.setattr(hub, "downloaded", lambda name: None)
        patch.setattr(hub, "download", lambda *args, **_: pytest.fail("downloaded unasked"))
        patch.setattr(language_model, "encoder_for", lambda folder, digest: model)
        yield model
