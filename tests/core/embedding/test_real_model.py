"""`make test-embed` runs these. They download the default model, unless it is there already."""

import json
import pickle
import shutil
import socket
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.embedding import finding, hub
from orangecontrib.zhtext.core.embedding.encoder import Encoder
from orangecontrib.zhtext.core.embedding.language_model import MODEL_WORKER, LanguageModel
from orangecontrib.zhtext.core.reduction.map_quality import label_agreement
from orangecontrib.zhtext.core.runtime import user_folders
from orangecontrib.zhtext.core.runtime.progress import Cancelled, no_progress
from orangecontrib.zhtext.core.runtime.workers import Pool
from tests.support.language_models import write_model
from tests.support.tables import text_table

pytestmark = pytest.mark.real_model

SENTENCES = ["早餐很丰盛。", "早饭种类多，也好吃。", "股市今天大跌。", "The breakfast was rich."]
# As sentence-transformers 6.3 gives them, in full precision.
COSINES = [0.943, -0.003, 0.828]


@pytest.fixture(autouse=True)
def new_user(tmp_path, monkeypatch):
    monkeypatch.setenv(user_folders.VARIABLE, str(tmp_path / "home"))


@pytest.fixture(scope="module")
def folder():
    return hub.downloaded(hub.DEFAULT_MODEL) or steps.download_model(hub.DEFAULT_MODEL)


@pytest.fixture
def model(folder):
    return LanguageModel.named(hub.DEFAULT_MODEL)


def test_the_button_shows_the_true_size(folder):
    size = sum((folder / name).stat().st_size for name in finding.files_in(folder))
    assert size == pytest.approx(hub.DEFAULT_MODEL_BYTES, rel=0.001)


def test_agrees_with_the_models_own_library(model):
    vectors = model.vectors(SENTENCES)
    np.testing.assert_allclose(vectors[1:] @ vectors[0], COSINES, atol=0.02)


def test_a_vector_owes_nothing_to_its_batch(model):
    texts = [f"第{number}天的早餐" for number in range(40)]
    together = model.vectors(texts)
    steps.clear_vector_cache()
    np.testing.assert_array_equal(model.vectors(texts[7:8])[0], together[7])


def test_the_end_of_a_long_text_counts(model):
    start, end = "酒店的早餐很丰盛，有面包和水果。" * 30, "股市今天大跌，投资者损失惨重。" * 30
    whole, first, last = model.vectors([start + end, start, end])
    assert whole @ last > first @ last + 0.3


def test_the_sample_is_mapped_better_than_by_its_terms(folder):
    data = steps.read_texts(steps.SAMPLE)[::3]
    matrix = steps.TfIdf()(steps.Tokenize()(data))
    points = steps.Reduce()(steps.Embed(hub.DEFAULT_MODEL)(matrix))
    without = np.nan_to_num(steps.Reduce()(matrix).X)
    assert label_agreement(points.X, data.Y) > label_agreement(without, data.Y)
    reopened = pickle.loads(pickle.dumps(points.domain))
    np.testing.assert_allclose(data[:5].transform(reopened).X, points.X[:5])


def test_a_handed_round_folder_runs_in_a_worker_that_outlives_cancel(model, tmp_path, monkeypatch):
    def cancel(done, status=""):
        if done > 0.01:
            raise Cancelled

    expected = model.vectors(SENTENCES)
    steps.clear_vector_cache()
    copy = LanguageModel.named(str(steps.copy_model(hub.DEFAULT_MODEL, tmp_path / "张三 的盘")))
    assert copy == model
    monkeypatch.setattr(Pool, "enabled", True)
    with pytest.raises(Cancelled):
        copy.vectors([f"第{number}天的早餐很丰盛" for number in range(2000)], cancel)
    np.testing.assert_array_equal(copy.vectors(SENTENCES), expected)
    MODEL_WORKER._idle.pop().kill()
    shutil.rmtree(copy.name)


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json", "config.json"])
def test_a_file_that_was_cut_short_is_named(folder, tmp_path, name):
    for file in finding.files_in(folder):
        with (folder / file).open("rb") as whole:
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_bytes(whole.read(300 if file == name else 10**7))
    with pytest.raises(steps.ZhTextError, match=f"damaged or incomplete .{name}"):
        Encoder(tmp_path)(SENTENCES, no_progress)


class Mirror(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append((self.command, self.path, self.headers.get("Authorization")))
        name, _, file = self.path[1:].partition("/resolve/main/")
        path = self.server.folder / file
        found = name == "teacher/model" and path.is_file()
        content = path.read_bytes() if found else b""
        self.send_response(200 if found else 404)
        if not found:
            missing = "EntryNotFound" if name == "teacher/model" else "RepoNotFound"
            self.send_header("X-Error-Code", missing)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *args):
        pass


class TestMirror:
    @pytest.fixture
    def server(self, tmp_path, monkeypatch):
        def loopback_only(host, *args, look_up=socket.getaddrinfo, **options):
            if host != "127.0.0.1":
                pytest.fail(f"{host} was asked, and not the mirror")
            return look_up(host, *args, **options)

        monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
        with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
            server.folder, server.asked = Path(write_model(tmp_path / "served")), []
            server.url = f"http://127.0.0.1:{server.server_port}"
            monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
            monkeypatch.setenv("HF_TOKEN", "a made-up token")
            threading.Thread(target=server.serve_forever, args=(0.01,)).start()
            yield server
            server.shutdown()

    def fetched(self, server):
        return {path.rpartition("/")[2] for command, path, _ in server.asked if command == "GET"}

    def test_fetches_only_data_and_sends_no_token(self, server):
        (server.folder / "modeling.py").write_text("raise SystemExit")
        shares = []
        steps.download_model("teacher/model", server.url + "/", lambda x, _: shares.append(x))
        assert self.fetched(server) >= {"config.json", "tokenizer.json", "model.safetensors"}
        assert not any(token or ".py" in path for _, path, token in server.asked)
        assert shares == sorted(shares) and shares[-1] == 1
        assert LanguageModel.named("teacher/model") == LanguageModel.named(str(server.folder))

    def test_a_script_that_names_a_model_downloads_it_once(self, server, monkeypatch):
        monkeypatch.setattr(hub, "_endpoint", lambda _, own=hub._endpoint: own(server.url))
        for _run in range(2):
            server.asked.clear()
            with pytest.raises(steps.ZhTextError, match="damaged"):  # its weights are none
                steps.Embed("teacher/model")(text_table(SENTENCES))
            assert bool(server.asked) == (_run == 0)

    def test_a_cancelled_download_leaves_no_model(self, server):
        def cancel(done, status=""):
            if "model.safetensors" in self.fetched(server):
                raise Cancelled

        with pytest.raises(Cancelled):
            steps.download_model("teacher/model", server.url, cancel)
        assert hub.downloaded("teacher/model") is None

    def test_downloading_again_mends_a_damaged_file(self, server):
        weights = steps.download_model("teacher/model", server.url) / "model.safetensors"
        weights.write_text("wei")
        steps.download_model("teacher/model", server.url)
        assert weights.read_text() == "weights"

    def test_another_kind_of_model_is_refused_before_its_weights(self, server):
        (server.folder / "config.json").write_text(json.dumps({"model_type": "gpt2"}))
        with pytest.raises(steps.ZhTextError, match="cannot be run"):
            steps.download_model("teacher/model", server.url)
        assert "model.safetensors" not in self.fetched(server)

    def test_a_wrong_name_says_so(self, server):
        with pytest.raises(steps.ZhTextError, match="offers no sentence model named teacher/typo"):
            steps.download_model("teacher/typo", server.url)

    def test_a_server_that_is_gone_suggests_a_mirror_or_a_folder(self, server):
        server.shutdown()
        server.server_close()
        with pytest.raises(steps.ZhTextError, match=r"could not be downloaded.*mirror.*folder"):
            steps.download_model("teacher/model", server.url)
