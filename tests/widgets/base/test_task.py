import gc
import weakref
from unittest.mock import patch
from xml.etree import ElementTree

import psutil
import pytest
from AnyQt.QtCore import QCoreApplication, QEvent
from AnyQt.QtGui import QImage
from AnyQt.QtWidgets import QFileDialog

from orangecontrib.zhtext.bundled import DEFAULT_FLOW
from orangecontrib.zhtext.command.workflow import Workflow
from orangecontrib.zhtext.core.runtime.workers import Pool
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


def save_image(widget, path):
    with patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), "PNG (*.png)")):
        widget.save_graph()


def test_pictures_are_saved_in_each_format(workflow, tmp_path):
    for widget in map(workflow.widget, PLOTS):
        for name in "图", "图.svg", "图.pdf":
            save_image(widget, tmp_path / name)
        assert QImage(str(tmp_path / "图.png")).width() > 300
        assert len(list(ElementTree.parse(tmp_path / "图.svg").iter())) > 50
        assert (tmp_path / "图.pdf").read_bytes().startswith(b"%PDF")
    assert "美食" in (tmp_path / "图.svg").read_text(encoding="utf-8")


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
