from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest

from orangecontrib.zhtext.bundled import DEFAULT_FLOW, TUTORIALS
from orangecontrib.zhtext.command.canvas import Canvas, folder_for_results
from orangecontrib.zhtext.command.documents import loaders
from orangecontrib.zhtext.command.loading import load_scheme
from orangecontrib.zhtext.steps.load_texts import SAMPLE
from tests.support.read_only import read_only


@pytest.fixture(autouse=True)
def my_documents(tmp_path, monkeypatch):
    folder = tmp_path / "文档"
    folder.mkdir()
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: folder)
    return folder


def test_results_go_beside_the_documents_and_not_among_them(tmp_path):
    assert folder_for_results(tmp_path / "评论.csv") == tmp_path
    (tmp_path / "语料").mkdir()
    assert folder_for_results(tmp_path / "语料") == tmp_path


@pytest.mark.parametrize("file", [DEFAULT_FLOW, SAMPLE, TUTORIALS / "data" / "iris.csv"])
def test_results_never_go_into_the_installation(file, my_documents):
    assert folder_for_results(file) == my_documents


def test_results_avoid_a_folder_that_cannot_take_them(tmp_path, my_documents):
    (tmp_path / "share").mkdir()
    with read_only(tmp_path / "share"):
        assert folder_for_results(tmp_path / "share" / "a.csv") == my_documents
        my_documents.rmdir()
        assert folder_for_results(tmp_path / "share" / "a.csv") == Path.home()


def test_a_lab_still_finds_its_data(my_documents):
    lab, opened = TUTORIALS / "02-tf-idf-by-hand.ows", []
    window = SimpleNamespace(
        new_scheme_from=lambda path: load_scheme(Path(path)), set_scheme=opened.append
    )
    Canvas(lab).show_welcome_screen(window)
    widget = opened[0].widget_for_node(loaders(opened[0])[0])
    widget.onDeleteWidget()
    assert widget.location() == TUTORIALS / "data" / "three-sentences.csv"
    assert widget.save_folder() == my_documents
