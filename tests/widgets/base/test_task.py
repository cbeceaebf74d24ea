import gc
import weakref
from unittest.mock import patch
from xml.etree import ElementTree

import psutil
import pytest
from AnyQt.QtCore import QCoreApplication, QEvent
from AnyQt.QtGui import QImage
from AnyQt.QtWidgets import QApplication, QFileDialog

from orangecontrib.zhtext.bundled import DEFAULT_FLOW
from orangecontrib.zhtext.command.workflow import Workflow
from orangecontrib.zhtext.core.runtime.workers import Pool
from orangecontrib.zhtext.widgets.base import pictures
from tests.support.figures import save_image
from tests.support.full_disk import full_disk

PLOTS = ["Document Map", "Explained Variance", "Dimensionality Reduction"]


@pytest.fixture
def workflow():
    with Workflow(DEFAULT_FLOW) as workflow:
        workflow.widget("Dimensionality Reduction").method_combo.choose("pca")
        workflow.wait()
        yield workflow


def results(workflow):
    widgets = map(workflow.widget, workflow.scheme.nodes)
    return [widget.result_.table for widget in widgets if hasattr(widget, "result_")]


def test_old_results_are_freed(workflow):
    old = list(map(weakref.ref, results(workflow)))
    workflow.widget("Load Texts").reload()
    workflow.widget("Load Texts").reload()  # which cancels the first
    workflow.wait()
    QCoreApplication.sendPostedEvents(None, QEvent.DeferredDelete)
    gc.collect()
    assert len(old) == len(results(workflow)) > 5
    assert [table() for table in old if table() is not None] == []


def test_with_the_workers_on_the_flow_gives_the_same_and_can_be_cancelled(workflow, monkeypatch):
    reduction = workflow.widget("Dimensionality Reduction")
    reduction.method_combo.choose("tsne")
    workflow.wait()
    expected = reduction.result_.table.X
    monkeypatch.setattr(Pool, "enabled", True)
    workflow.widget("Load Texts").reload()
    workflow.wait()
    assert psutil.Process().children()
    assert (expected == reduction.result_.table.X).all()

    reduction.method_combo.choose("isomap")
    reduction.cancel_button.click()
    workflow.wait()
    assert workflow.outputs("Document Map")["Data"] is None
    reduction.method_combo.choose("fa")
    workflow.wait()
    assert workflow.outputs("Document Map")["Data"].domain.attributes[0].name == "FA1"


def test_pictures_are_saved_in_each_format(workflow, tmp_path):
    for widget in map(workflow.widget, PLOTS):
        for name in "图.png", "图.svg", "图.pdf":
            save_image(widget, tmp_path / name)
        assert QImage(str(tmp_path / "图.png")).width() > 300
        assert len(list(ElementTree.parse(tmp_path / "图.svg").iter())) > 50
        assert (tmp_path / "图.pdf").read_bytes().startswith(b"%PDF")
    assert "美食" in (tmp_path / "图.svg").read_text(encoding="utf-8")


def test_the_dialogs_choices_are_remembered_for_every_widget(workflow, tmp_path):
    def narrow_and_grey(dialog):
        dialog.centimetres.setValue(7.6)
        dialog.colours.setCurrentIndex(1)

    save_image(workflow.widget("Document Map"), tmp_path / "first", narrow_and_grey)
    save_image(workflow.widget("Explained Variance"), tmp_path / "second")
    with patch.object(pictures, "settings_folder", return_value=tmp_path):
        workflow.widget("Feature Filter").copy_to_clipboard()
    saved = [QImage(str(tmp_path / f"{name}.png")) for name in ("first", "second")]
    for image in *saved, QApplication.clipboard().image():
        assert image.width() == 897
        assert image.allGray()


def test_figures_are_reported_and_with_none_the_buttons_do_nothing(workflow):
    for widget in map(workflow.widget, PLOTS):
        widget.create_report_html()
        assert "data:image/png" in widget.report_html
        widget.on_done(None)
        QApplication.clipboard().setText("untouched")
        widget.copy_to_clipboard()
        widget.save_graph()
        widget.create_report_html()
        assert QApplication.clipboard().text() == "untouched"
        assert not widget.findChildren(pictures.SaveImageDialog)
        assert "data:image/png" not in widget.report_html


def test_a_full_disk_spares_the_old_picture_and_page(workflow, tmp_path):
    widget = workflow.widget("Document Map")
    for extension in "png", "svg", "html":
        old = tmp_path / f"old.{extension}"
        old.write_text("good")
        with full_disk(extension), pytest.raises(ValueError, match="No space left"):
            if extension == "html":
                with patch.object(QFileDialog, "getSaveFileName", return_value=(str(old), "")):
                    widget.save_button.click()
                widget.saving.task.future.exception()
            else:
                save_image(widget, old)
            workflow.wait()
        assert old.read_text() == "good"
