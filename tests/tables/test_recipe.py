"""New documents, saved models, and refitting inside each fold."""

import pickle

import numpy as np
import pytest
from Orange.classification import LogisticRegressionLearner
from Orange.data import ContinuousVariable, Domain
from Orange.evaluation import CA, CrossValidation
from Orange.preprocess import Impute, Normalize
from Orange.projection import PCA

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps import Clusters, history
from orangecontrib.zhtext.steps.filter_features import FilterFeatures
from orangecontrib.zhtext.steps.reduction import Reduce
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.steps.tokenizer import Tokenize
from orangecontrib.zhtext.steps.variance import variance_curve
from orangecontrib.zhtext.tables.building import rebuild
from orangecontrib.zhtext.tables.history import options_of
from orangecontrib.zhtext.tables.recipe import Recipe, recipe
from orangecontrib.zhtext.tables.step import Step
from tests.support.processes import printed_by
from tests.support.tables import dense, text_table
from tests.support.weights_data import names, number_table, random_labels, topic_tokens

WEIGH, SELECT, REDUCE = TfIdf(), FilterFeatures(method="f", k=30), Reduce("pca", n_components=3)


def accuracy(data, preprocessor=None):
    learners = [LogisticRegressionLearner(C=100)]
    return CA(CrossValidation(k=4)(data, learners, preprocessor, suppresses_exceptions=False))[0]


@pytest.fixture
def matrix():
    return WEIGH(topic_tokens(40))


def steps_of(table, *linked):
    return [named(step) for step in recipe(table, *linked).preprocessors]


def named(step):
    return (type(step), options_of(step)) if isinstance(step, Step) else step


def expect(*steps):
    return list(map(named, steps))


def pca(table, components=5):
    with table.unlocked_reference():
        table.X = dense(table.X)
    return PCA(components)(table)(table)


class TestSteps:
    def test_steps_that_learn_nothing_are_left_out(self):
        assert steps_of(WEIGH(Tokenize()(text_table(["猫"])))) == expect(WEIGH)

    def test_unlinked_steps_are_found(self, matrix):
        again = Reduce("svd")
        assert steps_of(again(REDUCE(SELECT(matrix)))) == expect(WEIGH, SELECT, REDUCE, again)

    def test_a_filter_on_one_branch_is_not_on_another(self, matrix):
        SELECT(matrix)
        assert steps_of(REDUCE(matrix)) == expect(WEIGH, REDUCE)

    def test_history_passes_through_stock_widgets(self, matrix):
        kept = SELECT(matrix)
        fewer = kept[5:].transform(Domain(kept.domain.attributes[1:], metas=kept.domain.metas))
        assert steps_of(REDUCE(Impute()(fewer))) == expect(WEIGH, SELECT, REDUCE)

    def test_linked_steps_come_once_and_in_order(self, matrix):
        kept, cut, stock = SELECT(matrix), Tokenize(), Impute()
        reduced, linked = REDUCE(kept), recipe(kept, recipe(matrix, cut, WEIGH), SELECT)
        assert steps_of(reduced, linked, REDUCE) == expect(cut, WEIGH, SELECT, REDUCE)
        assert steps_of(reduced, WEIGH, REDUCE) == expect(WEIGH, SELECT, REDUCE)
        assert steps_of(kept, stock, SELECT) == expect(WEIGH, stock, SELECT)

    def test_new_terms_forget_the_old_ones(self, matrix):
        counts = TfIdf("counts")
        assert steps_of(counts(REDUCE(SELECT(matrix)))) == expect(counts)

    @pytest.mark.parametrize("method", ["pca", "fa"])
    def test_the_cut_of_explained_variance_is_repeated(self, matrix, method):
        cut = variance_curve(matrix, method).cut(3).table
        kept = FilterFeatures()(cut)
        assert recipe(kept, None, FilterFeatures())(kept[:30]).X.shape == (30, 3)

    def test_a_refit_starts_again_from_the_tokens(self):
        tokens = topic_tokens(40)
        kept = SELECT(WEIGH(tokens))
        refitted = recipe(REDUCE(kept))(Reduce("isomap")(kept)[:30])
        assert refitted.domain == REDUCE(SELECT(WEIGH(tokens[:30]))).domain


class TestRandomLabels:
    @pytest.fixture
    def kept(self):
        return SELECT(WEIGH(random_labels()))

    def test_the_last_table_and_preprocessor_give_chance(self, kept):
        assert accuracy(kept) > 0.75, "the leak that the Preprocessor is there to stop"
        assert accuracy(kept, recipe(kept)) < 0.62
        assert accuracy(REDUCE(kept), recipe(REDUCE(kept))) < 0.62

    def test_so_does_the_preprocessor_in_the_learner(self, kept):
        learner = LogisticRegressionLearner(C=100, preprocessors=recipe(kept))
        results = CrossValidation(k=4)(kept, [learner], suppresses_exceptions=False)
        assert CA(results)[0] < 0.62

    def test_an_ordinary_table_gives_chance_or_is_refused(self):
        data = number_table(np.random.default_rng(0).random((120, 600)), np.arange(120) % 2)
        kept = SELECT(data)
        assert accuracy(data, recipe(REDUCE(kept))) < 0.62
        for leaking in kept, REDUCE(kept), Normalize()(kept):
            with pytest.raises(ZhTextError, match="table that goes into Feature Filter"):
                accuracy(leaking, recipe(REDUCE(kept)))

    def test_a_preprocessor_that_cannot_undo_the_selection_is_refused(self, kept):
        with pytest.raises(ZhTextError, match="already selected"):
            accuracy(kept, Recipe([REDUCE]))

    def test_oranges_pca_between_or_after_our_steps_is_refused_by_name(self, kept):
        last = REDUCE(pca(kept.copy()))
        for table, preprocessor in (last, recipe(last)), (pca(kept.copy()), recipe(kept)):
            with pytest.raises(ZhTextError, match=r"PCA \(PC1\).*cannot be repeated"):
                accuracy(table, preprocessor)

    def test_another_widgets_table_that_saw_no_target_serves_as_the_data(self, kept):
        given = pca(WEIGH(random_labels()), 60)
        last = REDUCE(SELECT(given))
        assert recipe(last)(given[:50]).domain == REDUCE(SELECT(given[:50])).domain
        leaking = pca(kept.copy())
        with pytest.raises(ZhTextError, match="PCA"):
            recipe(REDUCE(leaking))(leaking[:50])

    def test_oranges_preprocess_is_repeated_when_it_is_linked(self, kept):
        last = REDUCE(pca(kept.copy()))
        assert accuracy(last, recipe(last, pca, REDUCE)) < 0.62

    def test_columns_with_no_trace_of_their_making_are_refused_by_name(self, kept):
        layout = ContinuousVariable("MDS-x")
        made = rebuild(kept, [layout], np.asarray(kept.X.sum(axis=1)))
        with pytest.raises(ZhTextError, match="MDS-x"):
            accuracy(made, recipe(FilterFeatures()(made)))

    def test_clusters_beside_the_terms_give_chance(self, kept):
        clustered = Clusters(detail=3, find="map")(Reduce("svd", n_components=2)(kept))
        step = TfIdf(other_columns=["Cluster"], other_weight=5)
        table = step(clustered)
        assert accuracy(table) > 0.7, "the leak"
        for data, preprocessor in (table, recipe(table)), (table, step), (clustered, step):
            assert accuracy(data, preprocessor) < 0.62

    def test_joined_branches_are_refused_by_name(self, kept):
        matrix = WEIGH(random_labels())
        left, right = Reduce("svd")(matrix), REDUCE(kept)
        columns = left.domain.attributes + right.domain.attributes
        joined = rebuild(left, columns, np.hstack([left.X, right.X]))
        assert [r.step for r in history(joined)].count("FilterFeatures") == 1
        with pytest.raises(ZhTextError, match="two branches"):
            accuracy(joined, recipe(FilterFeatures()(joined)))


def test_real_labels_are_still_learnt():
    reduced = REDUCE(SELECT(WEIGH(topic_tokens(60))))
    assert accuracy(reduced, recipe(reduced)) > 0.9


def test_a_saved_model_classifies_raw_text_in_a_new_process(tmp_path):
    dictionary = tmp_path / "words.txt"
    dictionary.write_text("数字游民", encoding="utf-8")
    training = text_table(
        ["数字游民喜欢旅行", "数字游民远程工作", "数字经济增长", "游民数字下降"], "aabb"
    )
    tokens = Tokenize(user_words=dictionary.read_text(encoding="utf-8").split())(training)
    kept = FilterFeatures(method="chi2", k=8)(TfIdf(characters=False)(tokens))
    assert "数字游民" in names(kept)
    model, new = LogisticRegressionLearner()(kept), text_table(["我是数字游民", "数字下降"])
    (tmp_path / "saved").write_bytes(pickle.dumps((model, new)))
    dictionary.unlink()

    script = f"""
import pickle
model, new = pickle.load(open({str(tmp_path / "saved")!r}, "rb"))
print(*model(new, model.Probs)[:, 0])
"""
    printed = printed_by(script, home=tmp_path)
    assert model(new).tolist() == [0, 1]
    assert list(map(float, printed.split())) == pytest.approx(model(new, model.Probs)[:, 0])
