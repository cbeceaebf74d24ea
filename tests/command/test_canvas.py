from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest
from Orange.canvas.mainwindow import MainWindow

from orangecontrib.zhtext.bundled import DEFAULT_FLOW, TUTORIALS
from orangecontrib.zhtext.command.canvas import Canvas, Window
from orangecontrib.zhtext.command.documents import loaders
from orangecontrib.zhtext.command.loading import application, load_scheme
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


@pytest.fixture
def window(monkeypatch):
    """Its flows stand still. It reads them as `zhtext run` does, for want of a registry."""
    application()
    monkeypatch.setattr(MainWindow, "new_scheme_from", lambda _self, path: load_scheme(Path(path)))
    opened = []
    monkeypatch.setattr(Window, "set_scheme", lambda _self, scheme: opened.append(scheme))
    window = Window()
    opened.clear()  # of the empty workflow with which a window starts
    window.opened = opened
    yield window
    window.deleteLater()


def loader_of(scheme):
    widget = scheme.widget_for_node(loaders(scheme)[0])
    widget.onDeleteWidget()
    return widget


def test_a_lab_still_finds_its_data(window, my_documents):
    Canvas(TUTORIALS / "02-tf-idf-by-hand.ows").show_welcome_screen(window)
    widget = loader_of(window.opened[0])
    assert widget.location() == TUTORIALS / "data" / "three-sentences.csv"
    assert widget.save_folder() == my_documents


@pytest.mark.parametrize("is_mine", [True, False])
def test_the_menu_changes_the_flow_and_keeps_the_users_file(is_mine, window, tmp_path):
    mine = tmp_path / "我的.csv"
    mine.write_text("甲,乙\n很好,不错", encoding="utf-8")
    Canvas(mine if is_mine else None, "reviews").show_welcome_screen(window)
    first = window.opened[0]
    assert any("Ready Flows" in note.content for note in first.annotations)
    loader_of(first).text_columns = ["乙"]
    window.current_document = lambda: SimpleNamespace(
        scheme=lambda: first, path=str, isModifiedStrict=bool
    )
    window.show = lambda: None
    window.flows_menu.actions()[1].trigger()
    second = window.opened[1]
    assert "Code Texts" in [node.title for node in second.nodes]
    widget = loader_of(second)
    assert widget.location() == (mine if is_mine else TUTORIALS / "data" / "canteen-survey.csv")
    assert widget.text_columns == ["乙"] * is_mine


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
