from unittest.mock import patch

from Orange.data import Table
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps.reduction import Reduce
from orangecontrib.zhtext.widgets.owexplainedvariance import OWExplainedVariance
from tests.support.figures import drag_cut, written


class TestOWExplainedVariance(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWExplainedVariance)
        self.send_signal(self.widget.Inputs.data, Table("iris"))
        self.wait_until_finished()

    def kept(self):
        return self.get_output(self.widget.Outputs.data).X.shape[1]

    def test_a_typed_target_gives_the_number_without_decomposing_again(self):
        with patch.object(Reduce, "run", side_effect=AssertionError):
            self.widget.target_spin.setValue(95)
            assert self.kept() == 2
        assert self.widget.kept_spin.value() == 2
        assert "97.8%" in self.widget.summary.text()
        assert len(self.get_output(self.widget.Outputs.curve)) == 4

    def test_dragging_the_cut(self):
        drag_cut(self.widget.plot, 1.2)
        assert self.kept() == 1
        assert self.widget.target_spin.value() == 92.5
        assert "1: 92.5%" in written(self.widget.figure())

    def test_a_target_out_of_reach_is_said(self):
        self.widget.controls.computed.setValue(1)
        self.widget.target_spin.setValue(99)
        assert self.kept() == 1
        assert "out of reach" in str(self.widget.Warning.remarks)

    def test_a_method_without_variance_draws_nothing(self):
        self.send_signal(self.widget.Inputs.data, Reduce("isomap")(Table("iris")))
        assert self.get_output(self.widget.Outputs.curve) is None
        assert "Isomap has no explained variance" in str(self.widget.Error.mendable)
        assert self.widget.plot.figure is None

    def test_the_target_is_saved(self):
        self.widget.target_spin.setValue(99)
        saved = self.widget.settingsHandler.pack_data(self.widget)
        self.widget = self.create_widget(OWExplainedVariance, stored_settings=saved)
        self.send_signal(self.widget.Inputs.data, Table("iris"))
        assert self.kept() == 3
