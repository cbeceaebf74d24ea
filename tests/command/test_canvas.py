from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest

from orangecontrib.zhtext.bundled import DEFAULT_FLOW, TUTORIALS
from orangecontrib.zhtext.command.canvas import Canvas
from orangecontrib.zhtext.command.documents import loaders
from orangecontrib.zhtext.command.loading import load_scheme
from orangecontrib.zhtext.steps.load_texts import SAMPLE
from orangecontrib.zhtext.widgets.base.workflow_path import folder_for_results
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


def test_a_lab_opened_by_orange_itself_saves_among_the_users_documents(my_documents):
    scheme = load_scheme(TUTORIALS / "02-tf-idf-by-hand.ows")
    widget = scheme.widget_for_node(loaders(scheme)[0])
    widget.onDeleteWidget()
    assert widget.save_folder() == my_documents


def test_a_new_link_to_the_matrix_takes_a_free_input():
    scheme = load_scheme(DEFAULT_FLOW)
    loader, _numbers, tokenizer, matrix = scheme.nodes[:4]

    def proposed(source):
        first, *others = scheme.propose_links(source, matrix)
        assert first[2] > others[0][2], "the canvas would ask"
        return first[0].id, first[1].id

    assert proposed(scheme.new_node(loader.description)) == ("data", "vocabulary")
    assert proposed(tokenizer) == ("preprocessor", "preprocessor")
    scheme.remove_link(*scheme.find_links(sink_node=matrix))
    assert proposed(tokenizer) == proposed(loader) == ("data", "data")
