"""Handing a BERT's weights to CTranslate2, whose own converter would need PyTorch."""

from pathlib import Path
from typing import Any

import numpy as np

from .model_folder import WEIGHTS, Layout

_WORDS = "embeddings.word_embeddings.weight"
_ROWS_AT_ONCE = 8192


def convert(folder: Path, layout: Layout, target: Path) -> int:
    """Writes the model as CTranslate2 loads it into `target`. Gives its number of tokens."""
    from ctranslate2 import specs
    from safetensors import safe_open

    encoder = specs.TransformerEncoderSpec(
        layout.layers,
        layout.heads,
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    with safe_open(folder / WEIGHTS, "numpy") as file:
        _fill(encoder, _Tensors(file), layout)
    model = specs.TransformerEncoderModelSpec(encoder)
    # It is given the tokens' numbers, so their spellings don't matter.
    model.register_vocabulary(list(map(str, range(model.get_vocabulary_size()))))
    model.config.unk_token, model.config.layer_norm_epsilon = "0", layout.epsilon
    model.validate()
    model.save(str(target))
    return model.get_vocabulary_size()


class _Tensors:
    def __init__(self, file: Any) -> None:
        self._file = file
        # A model that was saved with a task's head has "bert." before every name.
        words = [name for name in file.keys() if name.endswith(_WORDS)]  # noqa: SIM118
        self._prefix = words[0].removesuffix(_WORDS) if words else ""

    def __getitem__(self, name: str) -> np.ndarray:
        return self._file.get_tensor(self._prefix + name).astype(np.float32, copy=False)

    def words(self) -> tuple[np.ndarray, np.ndarray]:
        """In 8 bits, with each row's scale. They are most of the model, so they go in blocks."""
        table = self._file.get_slice(self._prefix + _WORDS)
        rows, width = table.get_shape()
        small, scales = np.empty((rows, width), np.int8), np.empty(rows, np.float32)
        for start in range(0, rows, _ROWS_AT_ONCE):
            some = slice(start, min(start + _ROWS_AT_ONCE, rows))
            block = table[some].astype(np.float32)
            scales[some] = 127 / np.maximum(np.abs(block).max(axis=1), 1e-9)
            small[some] = np.rint(block * scales[some, None])
        return small, scales


def _fill(encoder: Any, tensors: _Tensors, layout: Layout) -> None:
    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([tensors[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([tensors[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma = tensors[f"{name}.LayerNorm.weight"]
        spec.beta = tensors[f"{name}.LayerNorm.bias"]

    encoder.embeddings[0].weight, encoder.embeddings[0].weight_scale = tensors.words()
    # Every token is of the first type, which therefore goes with its position.
    encoder.position_encodings.encodings = (
        tensors["embeddings.position_embeddings.weight"][layout.first_position :]
        + tensors["embeddings.token_type_embeddings.weight"][0]
    )
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        parts = (f"{at}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(attention.linear[0], *parts)
        linear(attention.linear[1], f"{at}.attention.output.dense")
        norm(attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")
