import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from Orange.classification import LogisticRegressionLearner
from Orange.data import Domain, Table
from Orange.evaluation import CA, CrossValidation
from sklearn.metrics import adjusted_rand_score

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.embedding import finding, hub
from orangecontrib.zhtext.core.reduction.map_quality import label_agreement
from orangecontrib.zhtext.steps.reduction import model_input
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.term_columns import words_behind
from tests.support.contract import StepContract
from tests.support.language_models import WIDTH, write_model
from tests.support.tables import text_table
from tests.support.theme_data import (
    SUBJECTS,
    matrix_of,
    review_matrix,
    review_texts,
    shuffled,
    theme_names,
)

FEW = (6, 5, 4, 3)


@pytest.fixture
def step(language_model):
    return steps.Embed(language_model.folder)


class TestFused(StepContract):
    @pytest.fixture
    def data(self):
        return review_matrix(FEW)


class TestAlone(StepContract):
    @pytest.fixture
    def data(self):
        return steps.Tokenize()(text_table(*review_texts(FEW)))


def test_plain_text_gets_the_models_own_vectors_and_tokens(step, language_model):
    texts = review_texts(FEW)[0]
    vectors = step(text_table(texts))
    np.testing.assert_allclose(vectors.X, language_model(texts, lambda done: None), atol=1e-3)
    assert all(map(marks.is_embedding, vectors.domain.attributes))
    assert "tokens" in vectors.domain


def test_terms_add_columns_and_rows_have_length_one(step):
    vectors = step(review_matrix(FEW)).X
    assert vectors.shape[1] > WIDTH
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-6)


def test_the_order_of_rows_changes_nothing(step):
    texts = review_texts()[0]
    forward, backward = (step(matrix_of(each)).X for each in (texts, texts[::-1]))
    np.testing.assert_allclose(forward @ forward.T, (backward @ backward.T)[::-1, ::-1], atol=1e-4)


def test_the_model_reads_sentences_without_what_the_tokenizer_strips(step, language_model):
    step(steps.Tokenize(remove_phrases=["宾馆反馈"])(text_table(["<p>早餐的确很好</p>宾馆反馈"])))
    assert language_model.read == ["早餐的确很好"]


@pytest.mark.parametrize("texts", [["早餐很好"], ["早餐很好"] * 3, ["早餐很好", "", "隔音很差"]])
def test_the_smallest_corpora_keep_their_texts_apart_from_blanks(step, texts):
    assert step(matrix_of(texts)).X.any(axis=1).tolist() == list(map(bool, texts))


def test_folds_refit_the_terms_and_read_nothing_again(step, language_model):
    vectors = step(review_matrix((12, 12, 12, 12)))
    read = len(language_model.read)
    recipe = steps.recipe(vectors)
    assert [type(each) for each in recipe.preprocessors] == [steps.TfIdf, steps.Embed]
    results = CrossValidation(k=3)(vectors, [LogisticRegressionLearner()], preprocessor=recipe)
    assert not any(results.failed)
    assert CA(results)[0] > 0.9
    assert len(language_model.read) == read
    assert len(recipe(vectors[::2]).domain.metas) == len(vectors.domain.metas)


class TestSavedModel:
    NEW = text_table(["豆浆和包子都好"])

    @pytest.fixture
    def saved(self, step):
        return pickle.dumps(step(review_matrix(FEW)).domain)

    def test_says_when_its_model_is_missing(self, saved, step):
        shutil.rmtree(step.model)
        with pytest.raises(steps.ZhTextError, match=r"模型 \(digest \w{12}\), which is missing"):
            self.NEW.transform(pickle.loads(saved))

    def test_says_when_its_model_is_another(self, saved, step):
        write_model(Path(step.model), "other weights")
        with pytest.raises(steps.ZhTextError, match="now a different one"):
            self.NEW.transform(pickle.loads(saved))

    def test_finds_its_model_in_a_folder_that_the_user_chose(self, saved, step, tmp_path):
        expected = self.NEW.transform(pickle.loads(saved)).X
        finding.remember(str(steps.copy_model(step.model, tmp_path / "学生")))
        shutil.rmtree(step.model)
        np.testing.assert_array_equal(self.NEW.copy().transform(pickle.loads(saved)).X, expected)

    def test_runs_without_orange(self, step):
        vectors = step(review_matrix(FEW))
        found = steps.fitted_flow(vectors)({"text": ["豆浆和包子都好"]})[0]
        np.testing.assert_allclose(found, self.NEW.transform(vectors.domain).X)


def test_only_calling_the_step_downloads(language_model, monkeypatch):
    step, data = steps.Embed("some/model"), review_matrix(FEW)
    for unasked in step.run, steps.recipe(data, last=step):
        with pytest.raises(steps.ZhTextError, match="not on this computer"):
            unasked(data)

    def download(name, mirror, progress):
        monkeypatch.setattr(hub, "downloaded", lambda name: Path(language_model.folder))

    monkeypatch.setattr(hub, "download", download)
    assert step(data).X.shape[1] > WIDTH


class TestLaterSteps:
    @pytest.fixture
    def vectors(self, step):
        texts, labels = review_texts()
        return step(matrix_of([*texts, ""], [*labels, "food"]))

    def test_compare_by_cosine_and_do_not_standardise(self, vectors):
        for data in vectors, steps.FilterFeatures(lowest_variance=3)(vectors):
            data = Table.from_numpy(Domain(data.domain.attributes), data.X.copy())
            with data.unlocked():
                data.X[:, 0] *= 100
            matrix, metric = model_input(data)
            assert metric == "cosine"
            np.testing.assert_array_equal(matrix, data.X)

    def test_factors_are_found_without_standardising(self, vectors):
        np.testing.assert_array_equal(
            steps.Reduce("fa")(vectors).X, steps.Reduce("fa", standardize=False)(vectors).X
        )

    def test_similar_documents_are_found_by_meaning(self, vectors):
        found = steps.similar_documents(steps.Reduce("pca")(vectors), "豆浆", top=40)
        assert set(found.Y) == {found.domain.class_var.to_val("food")}
        assert not all("豆" in text for text in found.get_column("text"))

    def test_a_map_places_new_rows_and_leaves_out_blank_ones(self, vectors):
        points = steps.Reduce()(vectors)
        assert np.flatnonzero(points.get_column("unplaced")).tolist() == [len(points) - 1]
        assert label_agreement(points.X[:-1], points.Y[:-1]) > 0.95
        new = text_table(*review_texts(FEW, seed=1))
        placed = new.transform(pickle.loads(pickle.dumps(points.domain))).X
        nearest = np.linalg.norm(placed[:, None] - points.X[:-1], axis=2).argmin(axis=1)
        np.testing.assert_array_equal(points.Y[nearest], new.Y)

    def test_know_the_words_that_were_kept(self, vectors):
        assert "早餐" in words_behind(steps.Reduce("pca")(vectors).domain.attributes)

    def test_a_map_is_asked_for_before_clusters(self, vectors):
        with pytest.raises(steps.ZhTextError, match="Put Dimensionality Reduction"):
            steps.Clusters()(vectors)

    def test_themes_are_named_by_words_and_leave_out_blank_rows(self, vectors):
        *found, blank = theme_names(steps.Themes()(vectors))
        assert adjusted_rand_score(found, vectors.Y[:-1]) > 0.95
        assert {name.split()[0] for name in found} == {w.split()[0] for w in SUBJECTS.values()}
        assert blank == "?"

    def test_themes_are_seen_where_texts_share_meaning_but_no_word(self, step):
        texts = [
            "，".join(words.split()[start : start + 4])
            for words in SUBJECTS.values()
            for start in range(0, 16, 4)
        ]
        assert not steps.Themes().run(matrix_of(texts)).themes
        assert len(steps.Themes().run(step(matrix_of(texts))).themes) == len(SUBJECTS)

    def test_shuffled_words_have_no_themes(self, step):
        assert not steps.Themes().run(step(matrix_of(shuffled(review_texts()[0])))).themes

    def test_a_saved_table_is_still_known(self, vectors, tmp_path):
        vectors.save(str(tmp_path / "vectors.tab"))
        assert model_input(Table(str(tmp_path / "vectors.tab")))[1] == "cosine"
