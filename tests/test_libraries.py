"""What we rely on in libraries that don't promise it. A failure here means that one has changed."""

import numpy as np
import pytest
import scipy.sparse as sp
from Orange.canvas import __main__ as canvas
from Orange.data import ContinuousVariable
from Orange.data.util import SharedComputeValue
from Orange.widgets.visualize.utils.plotutils import InteractiveViewBox

from orangecontrib.zhtext.command.canvas import CALLS_HOME
from orangecontrib.zhtext.core.tokenizing.engines import load_engine
from orangecontrib.zhtext.steps import TfIdf
from orangecontrib.zhtext.tables.derived import DerivedColumn
from tests.support.weights_data import topic_tokens


def test_term_columns_are_what_oranges_constructor_makes():
    first, second, *_rest = TfIdf()(topic_tokens(10)).domain.attributes
    for column in first, second:
        made = ContinuousVariable(column.name, compute_value=column.compute_value, sparse=True)
        made.attributes.update(column.attributes)
        assert vars(column) == vars(made)
        assert column == made and hash(column) == hash(made)
    shared = [name for name, value in vars(first).items() if value is vars(second)[name]]
    assert not any(isinstance(vars(first)[name], dict | list) for name in shared)


def test_a_shared_compute_value_needs_only_the_fields_that_we_set():
    ours = DerivedColumn(len, 0)
    assert all(
        getattr(ours, name) == value for name, value in vars(SharedComputeValue(len)).items()
    )


@pytest.mark.parametrize("rows", [1, 7])
def test_a_column_made_of_a_sparse_matrixs_arrays_is_a_valid_one(rows):
    matrix = sp.random(rows, 9, 0.5, "csc", random_state=0)
    for index in range(9):
        column = DerivedColumn(None, index).compute(None, matrix)
        column.check_format()
        np.testing.assert_array_equal(column.toarray(), matrix[:, [index]].toarray())


def test_the_view_box_has_the_hint_that_we_switch_off():
    assert callable(InteractiveViewBox._updateDragtipShown)


def test_the_canvas_has_the_calls_home_that_we_switch_off():
    assert all(callable(getattr(canvas, name)) for name in CALLS_HOME)


def test_jieba_cuts_as_usual_with_the_dictionary_that_we_load_for_it():
    engine = load_engine("jieba")
    assert engine.cut("我来到北京清华大学") == ["我", "来到", "北京", "清华大学"]
    assert engine.knows("清华大学") and not engine.knows("清华大")
