from unittest.mock import patch

from Orange.data import Table
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.core.reduction import METHODS
from orangecontrib.zhtext.core.runtime.workers import WORKERS, Pool
from orangecontrib.zhtext.widgets.base import background
from orangecontrib.zhtext.widgets.base.background import start_workers
from orangecontrib.zhtext.widgets.owcompare import OWCompare
from orangecontrib.zhtext.widgets.owloadtexts import OWLoadTexts
from orangecontrib.zhtext.widgets.owreduce import OWReduce

UMAP = METHODS["umap"].pool


class TestWorkersStartWhenNeeded(WidgetTest):
    def setUp(self):
        self.started = set()
        self.enterContext(patch.object(background, "start_workers", start_workers))
        self.enterContext(patch.object(Pool, "start", lambda pool: self.started.add(pool)))

    def test_dropping_a_widget_leaves_umap_alone(self):
        for widget in OWLoadTexts, OWReduce, OWCompare:
            self.create_widget(widget)
        assert self.started == {WORKERS}

    def test_choosing_umap_starts_its_worker(self):
        self.create_widget(OWReduce).method_combo.choose("umap")
        assert UMAP in self.started

    def test_a_workflow_saved_with_umap_starts_its_worker(self):
        self.create_widget(OWReduce, stored_settings={"method": "umap"})
        assert UMAP in self.started

    def test_a_comparison_starts_it_only_if_it_is_ticked(self):
        widget = self.create_widget(OWCompare, stored_settings={"methods": ["pca"]})
        with patch("orangecontrib.zhtext.widgets.base.task.start_job"):
            self.send_signal(widget.Inputs.data, Table("iris"), widget=widget)
            assert UMAP not in self.started
            widget.method_boxes["umap"].click()
        assert UMAP in self.started
