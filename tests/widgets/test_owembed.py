import threading
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QFileDialog
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.embedding import finding, hub
from orangecontrib.zhtext.widgets.owembed import OWEmbed
from tests.support.theme_data import review_matrix


class TestOWEmbed(WidgetTest):
    @pytest.fixture(autouse=True)
    def stand_in(self, language_model, monkeypatch, tmp_path):
        self.model, self.patch, self.folder = language_model, monkeypatch, tmp_path
        self.data, self.downloads = review_matrix((6, 5, 4, 3)), []

    def open(self, **settings):
        self.widget = self.create_widget(OWEmbed, stored_settings=settings)
        self.box = self.widget.model_box
        self.send_signal(self.widget.Inputs.data, self.data, widget=self.widget)
        return self.output()

    def output(self):
        for _errand_and_job in range(2):
            self.process_events(lambda: self.widget.task is None, timeout=60_000)
            QTest.qWait(1)
        return self.get_output(self.widget.Outputs.data, self.widget)

    def download(self, name, mirror, progress):
        self.downloads.append((name, mirror))
        self.patch.setattr(hub, "downloaded", lambda name: Path(self.model.folder))
        return Path(self.model.folder)

    def test_gives_what_its_step_gives_and_shows_pairs(self):
        vectors = self.open(folder=self.model.folder)
        np.testing.assert_array_equal(vectors.X, steps.Embed(self.model.folder)(self.data).X)
        first, second, _likeness = self.widget.preview.model().columns
        subject = dict(zip(self.data.get_column("text"), self.data.Y, strict=True))
        assert len(first) == len(self.data)
        assert all(a != b and subject[a] == subject[b] for a, b in zip(first, second, strict=True))
        self.widget.send_report()
        assert self.widget.result_.embedded.embedding.model.digest in self.widget.report_html

    def test_downloads_only_on_a_button_that_shows_the_size(self):
        self.patch.setattr(hub, "download", self.download)
        assert self.open() is None
        assert "not on this computer" in str(self.widget.Error.mendable)
        assert self.box.download_button.text() == "Download (480 MB)"
        assert self.downloads == []
        self.box.mirror_combo.setCurrentText("http://127.0.0.1")
        self.box.download_button.click()
        assert len(self.output()) == len(self.data)
        assert self.downloads == [(hub.DEFAULT_MODEL, "http://127.0.0.1")]
        assert self.box.source.isHidden()

    def test_another_models_size_is_looked_up_first(self):
        self.patch.setattr(hub, "file_sizes", lambda *args, **_: {"weights": 95_000_000})
        self.open(model="some/model")
        self.box.download_button.click()
        assert self.output() is None
        assert self.box.download_button.text() == "Download (95 MB)"

    def test_new_data_does_not_stop_a_download_but_cancel_does(self):
        def endless(name, mirror, progress):
            while not threading.Event().wait(0.01):
                progress(0.5)

        self.patch.setattr(hub, "download", endless)
        self.open()
        self.box.download_button.click()
        task = self.widget.task
        self.widget.handleNewSignals()
        assert self.widget.task is task
        self.widget.cancel_button.click()
        assert self.widget.task is None
        assert self.box.download_button.isEnabled()

    def test_a_handed_round_folder_serves_workflows_that_name_the_model(self):
        self.open(folder=self.model.folder)
        with patch.object(QFileDialog, "getExistingDirectory", return_value=str(self.folder / "U")):
            self.box.copy_button.click()
        self.output()
        copy = (self.folder / "U" / "模型").rename(self.folder / Path(hub.DEFAULT_MODEL).name)
        assert self.open() is None
        self.box.choose(str(copy))
        assert self.output() is not None
        assert self.open() is not None

    def test_a_folder_is_stored_relative_to_the_workflow(self):
        self.open(folder=self.model.folder)
        self.widget.workflowEnvChanged("basedir", str(self.folder), None)
        assert (self.widget.folder, self.widget.fallback_folder) == ("模型", "")

    def test_reopening_reads_nothing_until_the_cache_is_cleared(self):
        for _time in range(2):
            self.open(folder=self.model.folder)
        assert len(self.model.read) == len(self.data)
        self.widget.clear_cache()
        self.open(folder=self.model.folder)
        assert len(self.model.read) == 2 * len(self.data)

    def test_without_the_extra_it_says_how_to_get_it(self):
        self.patch.setattr(finding, "has_libraries", lambda: False)
        assert self.open() is None
        assert "Orange3-ZhText[embed]" in self.widget.summary.text()
        assert self.box.source.isHidden()
