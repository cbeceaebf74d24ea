import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.embedding import finding, hub, vector_cache
from orangecontrib.zhtext.core.embedding import language_model as module
from orangecontrib.zhtext.core.embedding.encoder import batches, pieces
from orangecontrib.zhtext.core.embedding.language_model import LanguageModel
from orangecontrib.zhtext.core.embedding.model_folder import Layout
from orangecontrib.zhtext.core.runtime import user_folders
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.progress import Cancelled
from tests.support.language_models import write_model

TEXTS = ["早餐很好", "", "隔音很差，电话13912345678", " 早餐很好\n", "\ud83d"]


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 700), st.integers(3, 130))
def test_pieces_hold_every_token_once_and_are_even(length, most):
    cut = pieces([-1, *range(length), -2], most)
    assert [token for piece in cut for token in piece[1:-1]] == list(range(length))
    assert {(piece[0], piece[-1]) for piece in cut} == {(-1, -2)}
    assert max(map(len, cut)) <= min(most, min(map(len, cut)) + 1)
    assert (len(cut) - 1) * (most - 2) < max(length, 1)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([2, 3, 100, 200, 600]), max_size=40))
def test_each_piece_is_in_one_batch_of_its_length(lengths):
    groups = list(batches(lengths))
    assert sorted(at for group in groups for at in group) == list(range(len(lengths)))
    assert all(len({lengths[at] for at in group}) == 1 for group in groups)


class TestCache:
    @pytest.fixture
    def model(self, language_model):
        return LanguageModel.named(language_model.folder)

    def test_a_text_is_read_once_until_it_is_cleared(self, model, language_model):
        first = model.vectors(TEXTS)
        np.testing.assert_allclose(np.linalg.norm(first, axis=1), [1, 0, 1, 1, 0], atol=1e-6)
        np.testing.assert_array_equal(model.vectors(TEXTS[::-1]), first[::-1])
        assert language_model.read == [TEXTS[0], TEXTS[2]]
        assert vector_cache.vector_cache_size() > 0
        vector_cache.clear_vector_cache()
        assert vector_cache.vector_cache_size() == 0
        np.testing.assert_array_equal(model.vectors(TEXTS), first)
        assert len(language_model.read) == 4

    def test_holds_no_text(self, model):
        model.vectors(TEXTS)
        (file,) = user_folders.cache_folder().iterdir()
        assert b"13912345678" not in file.read_bytes()
        assert "早餐".encode() not in file.read_bytes()

    def test_another_model_reads_again(self, model, language_model):
        model.vectors(TEXTS)
        LanguageModel.named(write_model(Path(model.name), "other")).vectors(TEXTS)
        assert len(language_model.read) == 4

    def test_a_damaged_one_is_begun_anew(self, model, language_model):
        first = model.vectors(TEXTS)
        (user_folders.cache_folder() / "vectors.sqlite").write_bytes(b"rubbish" * 999)
        for _run in range(2):
            np.testing.assert_array_equal(model.vectors(TEXTS), first)
        assert len(language_model.read) == 4

    def test_works_with_nowhere_to_write(self, model, monkeypatch):
        monkeypatch.setenv(user_folders.VARIABLE, str(Path(model.name, "config.json", "home")))
        assert model.vectors(TEXTS)[0].any()

    def test_cancel_keeps_what_is_done(self, model, language_model, monkeypatch):
        def cancel(done, status=""):
            if language_model.read:
                raise Cancelled

        monkeypatch.setattr(module, "_BLOCK_CHARACTERS", 3)
        with pytest.raises(Cancelled):
            model.vectors(TEXTS, cancel)
        model.vectors(TEXTS)
        assert language_model.read == [TEXTS[0], TEXTS[2]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"model.safetensors": None, "pytorch_model.bin": "pickle"}, "can hide code"),
        ({"tokenizer.json": None}, "damaged or incomplete .it has no tokenizer.json"),
        ({"config.json": '{"model_ty'}, "damaged or incomplete .config.json"),
        ({"config.json": "[]"}, "damaged or incomplete"),
        ({"config.json": '{"model_type": "gpt2"}'}, "cannot be run"),
        ({"config.json": '{"model_type": "bert", "auto_map": {}}'}, "code that comes with"),
        ({"modules.json": '[{"type": "own_code.Layer"}]'}, "code that comes with"),
        ({"1_Pooling/config.json": '{"pooling_mode_max_tokens": true}'}, "cannot be run"),
        (dict.fromkeys(["config.json", "tokenizer.json", "model.safetensors"]), "no language"),
    ],
)
def test_a_folder_that_cannot_serve_says_why(language_model, files, message):
    for name, content in files.items():
        path = Path(language_model.folder, name)
        path.parent.mkdir(exist_ok=True)
        path.unlink() if content is None else path.write_text(content)
    with pytest.raises(ZhTextError, match=message):
        LanguageModel.named(language_model.folder)


@pytest.mark.parametrize("pooling", [{"pooling_mode_cls_token": True}, {"pooling_mode": "cls"}])
def test_reads_the_layout_of_another_family(tmp_path, pooling):
    write_model(tmp_path, model_type="xlm-roberta", pad_token_id=1)
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling/config.json").write_text(json.dumps(pooling))
    layout = Layout.of(tmp_path)
    assert (layout.by_first_token, layout.first_position, layout.most_tokens) == (True, 2, 62)


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(finding, "find_spec", lambda name: None)
    with pytest.raises(ZhTextError, match=r"pip install .*Orange3-ZhText\[embed\]"):
        LanguageModel.named(hub.DEFAULT_MODEL)


@pytest.mark.parametrize(
    "path", ["D:/模型/bge", "./a/b", "../b", "/a/b", "a/b/c", "模型/bge", "bge"]
)
def test_a_path_is_not_taken_for_a_hub_name(path):
    assert finding.is_folder(path)
    assert not finding.is_folder("BAAI/bge-small-zh-v1.5")
