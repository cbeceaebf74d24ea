"""The rules that every step keeps. A step's test class inherits them."""

import contextlib
import pickle

import numpy as np
import pytest
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, StringVariable, Table

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.progress import Cancelled
from orangecontrib.zhtext.tables.history import history, options_of
from tests.support.pickles import our_modules
from tests.support.tables import dense


def assert_same_values(actual, expected):
    np.testing.assert_allclose(dense(actual.X), dense(expected.X), atol=1e-6)
    for column in expected.domain.metas:
        np.testing.assert_array_equal(actual.get_column(column), expected.get_column(column))


def all_missing(data):
    blank = [["" if column.is_string else np.nan for column in data.domain.metas]] * len(data)
    metas = np.array(blank, dtype=object).reshape(len(data), -1)
    return Table.from_numpy(data.domain, np.nan * dense(data.X), np.nan * data.Y, metas)


class StepContract:
    """A subclass gives the fixtures `step` and `data`, a table of ten rows or more."""

    def test_keeps_rows_ids_and_targets(self, step, data):
        result = step(data)
        assert type(result) is Table
        np.testing.assert_array_equal(result.ids, data.ids)
        np.testing.assert_array_equal(result.Y, data.Y)

    def test_leaves_its_input_alone(self, step, data):
        before = data.copy()
        step(data)
        assert_same_values(data, before)

    def test_same_input_gives_the_same_result(self, step, data):
        first, second = step(data), step(data)
        assert first.domain == second.domain
        assert_same_values(first, second)

    def test_training_rows_transform_to_themselves(self, step, data):
        result = step(data)
        assert_same_values(data[3:8].transform(result.domain), result[3:8])

    def test_order_of_columns_does_not_matter_for_new_rows(self, step, data):
        result, old = step(data), data.domain
        reordered = data.transform(Domain(old.attributes[::-1], old.class_vars, old.metas[::-1]))
        assert_same_values(reordered.transform(result.domain), result)

    def test_fitted_domain_survives_pickling(self, step, data):
        result = step(data)
        domain = pickle.loads(pickle.dumps(result.domain))
        assert domain == result.domain
        assert_same_values(data.transform(domain), result)

    def test_no_new_rows(self, step, data):
        assert len(data[:0].transform(step(data).domain)) == 0

    def test_no_rows_gives_no_rows_or_a_message(self, step, data):
        with contextlib.suppress(ZhTextError):
            assert len(step(data[:0])) == 0

    def test_no_columns_gives_the_rows_or_a_message(self, step, data):
        with contextlib.suppress(ZhTextError):
            assert len(step(data.transform(Domain([])))) == len(data)

    def test_a_column_with_no_value_does_no_harm(self, step, data):
        old = data.domain
        wider = Domain(
            [*old.attributes, ContinuousVariable("no number"), DiscreteVariable("no class", "ab")],
            old.class_vars,
            [*old.metas, StringVariable("no text")],
        )
        assert len(step(data.transform(wider))) == len(data)

    def test_all_values_missing_gives_the_rows_or_a_message(self, step, data):
        with contextlib.suppress(ZhTextError):
            assert len(step(all_missing(data))) == len(data)

    def test_new_rows_with_all_values_missing_stay(self, step, data):
        assert len(all_missing(data).transform(step(data).domain)) == len(data)

    def test_is_recorded_as_it_was_run(self, step, data):
        records = history(step(data))
        assert records[:-1] == history(data)
        assert options_of(records[-1].unfitted()) == options_of(step)

    def test_its_pickle_names_one_module_of_ours(self, step, data):
        assert our_modules(pickle.dumps((step, step(data)))) == {"orangecontrib.zhtext.saved"}

    def test_can_be_cancelled(self, step, data):
        def cancel(done, status=""):
            raise Cancelled

        with pytest.raises(Cancelled):
            step.run(data, cancel)
