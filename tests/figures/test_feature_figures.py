import numpy as np
import pytest
from Orange.data import Table

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.figures.feature_figures import DistributionFigure, ImportanceFigure
from tests.support.figures import drawn, written


def test_a_threshold_on_a_logarithmic_axis_is_dragged_in_the_measures_own_units():
    values = np.array([0, 1e-6, 1e-3, 1, np.nan])
    figure = DistributionFigure("Variance", values, values > 1e-4, 1e-4)
    (line,) = drawn(figure).places
    assert line.drag(line.points[0, 0])[0] == pytest.approx(1e-4)
    assert [figure.threshold_at(line.drag(x)[0]) for x in (-50, 5000)] == [0, 1]


def test_an_endless_or_missing_score_still_has_its_bar():
    values = np.array([np.inf, 2, np.nan])
    figure = ImportanceFigure("F test", "F test", ["甲", "乙", "丙"], values, values > 2)
    lengths = [np.ptp(place.points[:, 0]) for place in drawn(figure).places]
    assert lengths[0] > lengths[1] > lengths[2] == 0
    assert "∞" in written(figure)


def test_a_figure_that_does_not_exist_is_named(tmp_path):
    result = steps.FilterFeatures().run(Table("iris"))
    assert "Variance" in written(result.figure())
    with pytest.raises(steps.ZhTextError, match="no figure"):
        steps.save_figure(result.figure("importance"), tmp_path / "bars.png")
    with pytest.raises(steps.ZhTextError, match="correlations"):
        result.figure("heat")
