"""New documents, saved models, and refitting inside each fold."""

import pickle

import numpy as np
import pytest
from Orange.classification import LogisticRegressionLearner
from Orange.data import Domain
from Orange.evaluation import CA, CrossValidation
from Orange.preprocess import Impute

from orangecontrib.zhtext.core.errors import ZhTextError
from orangecontrib.zhtext.steps.chain import chain
from orangecontrib.zhtext.steps.filtering import FilterFeatures
from orangecontrib.zhtext.steps.reduce import Reduce
from orangecontrib.zhtext.steps.tfidf import TfIdf
from orangecontrib.zhtext.steps.tokenize import Tokenize

from .processes import printed_by
from .tables import text_table
from .weights_data import names, number_table, random_labels, topic_tokens

WEIGH, SELECT, REDUCE = TfIdf(), FilterFeatures(method="f", k=30), Reduce("pca", n_components=3)


def accuracy(data, preprocessor=None):
    learners = [LogisticRegressionLearner(C=100)]
    return CA(CrossValidation(k=4)(data, learners, preprocessor, suppresses_exceptions=False))[0]


class TestChain:
    @pytest.fixture
    def matrix(self):
        return WEIGH(topic_tokens(40))

    def test_a_first_step_stands_alone(self):
        assert chain(None, WEIGH, Tokenize()(text_table(["猫"]))) is WEIGH

    def test_unlinked_steps_are_found(self, matrix):
        again = Reduce("svd")
        steps = chain(None, again, REDUCE(SELECT(matrix))).preprocessors
        assert steps == [WEIGH, SELECT, REDUCE, again]

    def test_a_filter_on_one_branch_is_not_on_another(self, matrix):
        SELECT(matrix)
        assert chain(None, REDUCE, matrix).preprocessors == [WEIGH, REDUCE]

    def test_history_passes_through_stock_widgets(self, matrix):
        kept = SELECT(matrix)
        fewer = kept[5:].transform(Domain(kept.domain.attributes[1:], metas=kept.domain.metas))
        assert chain(None, REDUCE, Impute()(fewer)).preprocessors == [WEIGH, SELECT, REDUCE]

    def test_linked_steps_come_once_and_in_order(self, matrix):
        kept, cut, stock = SELECT(matrix), Tokenize(), Impute()
        linked = chain(chain(cut, WEIGH, None), SELECT, matrix)
        assert chain(linked, REDUCE, kept).preprocessors == [cut, WEIGH, SELECT, REDUCE]
        assert chain(WEIGH, REDUCE, kept).preprocessors == [WEIGH, SELECT, REDUCE]
        assert chain(stock, SELECT, matrix).preprocessors == [WEIGH, stock, SELECT]


class TestRandomLabels:
    def test_the_last_table_and_preprocessor_give_chance(self):
        matrix = WEIGH(random_labels())
        kept = SELECT(matrix)
        assert accuracy(kept) > 0.75, "the leak that the Preprocessor is there to stop"
        assert accuracy(kept, chain(None, SELECT, matrix)) < 0.62
        assert accuracy(REDUCE(kept), chain(None, REDUCE, kept)) < 0.62

    def test_so_does_the_preprocessor_in_the_learner(self):
        matrix = WEIGH(random_labels())
        learner = LogisticRegressionLearner(C=100, preprocessors=chain(None, SELECT, matrix))
        results = CrossValidation(k=4)(SELECT(matrix), [learner], suppresses_exceptions=False)
        assert CA(results)[0] < 0.62

    def test_a_refit_starts_again_from_the_tokens(self):
        tokens = topic_tokens(40)
        kept = SELECT(WEIGH(tokens))
        neighbours = Reduce("isomap")
        refitted = chain(None, REDUCE, kept)(neighbours(kept)[:30])
        assert refitted.domain == REDUCE(SELECT(WEIGH(tokens[:30]))).domain

    def test_an_ordinary_table_gives_chance_or_is_refused(self):
        data = number_table(np.random.default_rng(0).random((120, 600)), np.arange(120) % 2)
        kept = SELECT(data)
        recipe = chain(None, REDUCE, kept)
        assert accuracy(data, recipe) < 0.62
        for leaking in kept, REDUCE(kept):
            with pytest.raises(ZhTextError, match="table that goes into Feature Filter"):
                accuracy(leaking, recipe)


def test_real_labels_are_still_learnt():
    kept = SELECT(WEIGH(topic_tokens(60)))
    assert accuracy(REDUCE(kept), chain(None, REDUCE, kept)) > 0.9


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
