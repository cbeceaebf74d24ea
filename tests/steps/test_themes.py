import ast
import gc
import weakref

import numpy as np
import pytest
from Orange.classification import LogisticRegressionLearner
from Orange.data import ContinuousVariable, Table
from Orange.evaluation import CA, CrossValidation
from sklearn.metrics import adjusted_rand_score

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.neighbours import memo
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps import Clusters, Reduce, TfIdf, Themes, theme_table
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.building import rebuild
from orangecontrib.zhtext.tables.recipe import recipe
from tests.support.contract import StepContract
from tests.support.tables import text_table
from tests.support.theme_data import (
    SUBJECTS,
    matrix_of,
    review_matrix,
    review_texts,
    shuffled,
    theme_names,
)

each_method = pytest.mark.parametrize("method", ["clusters", "lda"])
FIRST_WORDS = [words.split()[0] for words in SUBJECTS.values()]


@pytest.fixture(scope="module")
def reviews():
    return review_matrix()


@pytest.fixture(scope="module")
def found(reviews):
    return Themes().run(reviews)


def agreement(table):
    return adjusted_rand_score(table.Y, theme_names(table))


def embeddings(*sizes):
    tokens = steps.Tokenize()(text_table(*review_texts(*sizes)))
    random = np.random.default_rng(0)
    vectors = random.normal(size=(4, 24))[tokens.Y.astype(int)]
    vectors += 0.5 * random.normal(size=vectors.shape)
    return rebuild(tokens, [ContinuousVariable(f"e{at}") for at in range(24)], vectors)


class TestThemes(StepContract):
    @pytest.fixture(params=["clusters", "lda", "embeddings"])
    def kind(self, request):
        return request.param

    @pytest.fixture
    def step(self, kind):
        return Themes(4, "lda" if kind == "lda" else "clusters")

    @pytest.fixture
    def data(self, kind):
        return (embeddings if kind == "embeddings" else review_matrix)((12, 10, 8, 6))


class TestFinding:
    def test_the_count_is_chosen_with_a_curve_to_show_for_it(self, found):
        assert agreement(found.table) > 0.97
        assert marks.THEME in found.table.domain["Theme"].attributes
        curve = found.curve_table()
        assert found.count == curve[2]["count"] == 4
        assert curve[2]["stability"] > 0.95 > max(curve.get_column("stability")[3:])
        assert curve[2]["coherence"] > curve[0]["coherence"]
        assert not any(theme.is_weak for theme in found.themes)

    @pytest.mark.parametrize(
        ("sizes", "length", "count"),
        [((30, 25, 25, 20), 2, 4), ((4, 4, 4, 0), 300, 3), ((90, 60, 0, 0), 4, 2)],
        ids=["100 short answers", "a dozen long reports", "two subjects"],
    )
    def test_other_shapes_of_corpus(self, sizes, length, count):
        texts, labels = review_texts(sizes, length)
        themed = Themes()(matrix_of(texts, labels))
        assert len(themed.domain["Theme"].values) == count
        assert agreement(themed) > 0.9

    def test_embeddings_with_and_without_their_tokens(self):
        vectors = embeddings()
        themed = Themes()(vectors)
        assert agreement(themed) > 0.97
        assert [name.split()[0] for name in themed.domain["Theme"].values] == FIRST_WORDS
        bare = Themes()(rebuild(vectors, drop_metas=vectors.domain.metas))
        assert agreement(bare) > 0.97
        assert bare.domain["Theme"].values == tuple(f"Theme {n}" for n in range(1, 5))

    @each_method
    def test_row_order_changes_nothing(self, method):
        texts = review_texts(length=1)[0]
        order = np.random.default_rng(0).permutation(len(texts))
        first = Themes(7, method)(matrix_of(texts))
        second = Themes(7, method)(matrix_of([texts[at] for at in order]))
        assert theme_names(first[order]) == theme_names(second)
        np.testing.assert_array_equal(theme_table(first).X, theme_table(second).X)
        np.testing.assert_array_equal(theme_table(first).metas, theme_table(second).metas)

    def test_another_seed_and_fewer_rows_give_the_same_themes(self, reviews, found):
        again = Themes(seed=7)(reviews[4:])
        assert adjusted_rand_score(theme_names(found.table[4:]), theme_names(again)) > 0.95

    @pytest.mark.parametrize("sizes", [(20, 20, 15, 15), (70, 50, 40, 30)])
    @pytest.mark.parametrize("near", [False, True])
    def test_copies_make_no_theme_and_name_none(self, sizes, near):
        texts, labels = review_texts(sizes)
        spam = "签到，会员，抽奖，礼品，红包，链接，活动，优惠，积分，"
        endings = " ".join(SUBJECTS.values()).split() if near else [""] * 300
        themed = Themes()(matrix_of(texts + [spam + ending for ending in endings[:20] * 15]))
        assert adjusted_rand_score(labels, theme_names(themed)[: len(texts)]) > 0.9
        assert sorted(name[:2] for name in themed.domain["Theme"].values) == sorted(FIRST_WORDS)

    def test_one_stray_text_is_no_theme_among_few_others(self):
        texts = review_texts((10, 10, 10, 0))[0] + ["签到，会员，抽奖，今天"] * 15
        themed = Themes()(matrix_of(texts))
        assert len(themed.domain["Theme"].values) == 3
        assert theme_names(themed)[-1] == "?"

    def test_a_document_that_fits_nowhere_has_no_theme(self):
        texts = [*review_texts()[0], "", "量子，纠缠", "今天，感觉"]
        result = Themes(4).run(matrix_of(texts))
        assert theme_names(result.table)[-3:] == ["?"] * 3
        assert "Documents that fit no theme: 3" in result.remarks.notes

    @pytest.mark.parametrize(("each", "seed"), [(25, 0), (25, 1), (250, 2), (1250, 3)])
    def test_shuffled_words_have_no_themes(self, each, seed):
        with pytest.warns(UserWarning, match="No themes were found.*type a number"):
            themed = Themes()(matrix_of(shuffled(review_texts([each] * 4)[0], seed)))
        assert themed.domain["Theme"].values == ()
        assert np.isnan(themed.get_column("Theme")).all()
        assert len(theme_table(themed)) == 0

    @each_method
    def test_a_typed_count_gives_themes_even_in_noise_and_marks_them(self, method):
        with pytest.warns(UserWarning, match="weak"):
            table = theme_table(Themes(5, method)(matrix_of(shuffled(review_texts()[0]))))
        assert list(table.get_column("weak")) == ["yes"] * 5
        assert table.get_column("size").all()

    def test_too_many_themes_are_weak_where_they_split_a_subject(self, reviews):
        themes = Themes(12).run(reviews).themes
        assert len(themes) == 12
        assert any(theme.is_weak for theme in themes)

    @pytest.mark.parametrize("count", [1, 2, 3, 50])
    def test_any_count_on_three_documents(self, count):
        result = Themes(count).run(matrix_of(["早餐，面包", "早餐，咖啡", "地铁，机场"] * 2))
        assert len(result.column.values) == min(count, 3)

    @pytest.mark.parametrize(
        ("make", "message"),
        [
            (lambda: Themes()(text_table(["早餐", "地铁"])), "Put TF-IDF Matrix"),
            (lambda: Themes()(matrix_of(["早餐，面包"] * 5)), "two different documents"),
            (lambda: Themes(2, "lda")(Table("iris")), "Keep the tokens"),
            (lambda: Themes(2, names=["早餐"])(Table("iris")), "as a dict"),
            (lambda: theme_table(Table("iris")), "no themes"),
        ],
    )
    def test_mistakes_get_a_message(self, make, message):
        with pytest.raises(ZhTextError, match=message):
            make()


class TestReading:
    def test_a_name_is_of_common_words_each_with_its_share(self, found):
        table, texts = theme_table(found.table), found.table.get_column("text")
        np.testing.assert_array_equal(table.metas, found.theme_table().metas)
        for value, (row, first) in enumerate(zip(table, FIRST_WORDS, strict=True)):
            own = texts[found.table.get_column("Theme") == value]
            share = np.mean([first in text for text in own])
            assert share > 0.6
            assert row["theme"].value.startswith(first)
            assert row["words"].value.startswith(f"{first} {share:.0%}, ")
            assert (row["size"], row["share"]) == (len(own), pytest.approx(len(own) / len(texts)))
            assert row["stability"] > 0.9

    def test_the_most_typical_documents_come_first(self):
        mixed, pure = "面包，咖啡，点心，地铁，酒店", "早餐，餐厅，水果，面包，咖啡，鸡蛋，牛奶"
        themed = Themes(4)(matrix_of([mixed, *review_texts()[0], pure, pure]))
        typical = [theme_table(themed).get_column(f"typical {rank}")[0] for rank in (1, 2, 3)]
        assert typical[0] == pure
        assert len({mixed, *typical}) == 4
        rows = Clusters().run(Reduce("pca")(themed)).labels[0].rows.tolist()
        assert rows[0] == len(themed) - 2
        assert rows.index(0) > len(rows) / 2

    def test_lda_gives_shares_word_weights_and_perplexity(self, reviews):
        result = Themes(method="lda").run(reviews)
        assert agreement(result.table) > 0.9
        shares = np.transpose(
            [result.table.get_column(f"share of {name}") for name in result.column.values]
        )
        np.testing.assert_allclose(shares.sum(axis=1), 1)
        np.testing.assert_array_equal(shares.argmax(axis=1), result.table.get_column("Theme"))
        weights = result.word_weights()
        assert weights.get_column("word")[0] == "早餐"
        assert weights[: len(weights) // 4].get_column("weight").sum() == pytest.approx(1, abs=1e-3)
        perplexity = result.curve_table().get_column("perplexity")
        assert 1 < perplexity[2] < perplexity[0] < 76


class TestTheUsersNames:
    def test_they_follow_their_themes_when_rows_are_added_and_a_stop_word_changes(self, found):
        names = found.changed([0], name="吃")
        names = Themes(names=names).run(found.documents.data).changed([1], hidden=True)
        assert ast.literal_eval(repr(names)) == names
        texts, labels = review_texts()
        more, more_labels = review_texts((0, 20, 80, 100), seed=1)
        matrix = matrix_of(texts + more, labels + more_labels, stop_words=["早餐"])
        result = Themes(names=names).run(matrix)
        assert result.column.values[2] == "吃"
        assert set(theme_names(result.table[matrix.Y == 0])) == {"吃"}
        assert set(theme_names(result.table[matrix.Y == 1])) == {"?"}
        assert result.remarks.warnings == []

    def test_a_lost_one_is_named_and_kept(self, reviews, found):
        names = found.changed([3], name="交通")
        without = Themes(names=names).run(review_matrix((70, 50, 40, 0)))
        assert "交通" not in without.column.values
        assert "“交通”" in without.remarks.warnings[0]
        back = Themes(names=without.changed([0], name="吃"))(reviews)
        assert back.domain["Theme"].values[::3] == ("吃", "交通")

    @each_method
    def test_themes_of_one_name_are_merged_and_can_be_parted(self, reviews, method):
        plain = Themes(4, method).run(reviews)
        names = dict.fromkeys(plain.column.values[1:3], "差评")
        merged = Themes(4, method, names=names).run(reviews)
        assert merged.column.values[0] == "差评"
        assert len(merged.themes[0].rows) == sum(len(theme.rows) for theme in plain.themes[1:3])
        assert theme_names(reviews.transform(merged.table.domain)) == theme_names(merged.table)
        assert merged.changed([0], name="") == []


class TestInAFlow:
    @each_method
    def test_new_raw_documents_get_their_theme(self, reviews, method):
        themed, texts = Themes(4, method)(reviews), ["面包和咖啡", "机场的班车", "量子"]
        new = text_table(texts).transform(themed.domain)
        assert [name[:2] for name in theme_names(new)] == ["早餐", "地铁", "?"]
        others = steps.fitted_flow(themed)({"text": texts})[1]
        np.testing.assert_array_equal(others["Theme"], new.get_column("Theme"))

    def test_folds_refit_it(self, reviews, found):
        refitted = recipe(found.table, last=Themes())(found.table[::2])
        assert [c.name for c in refitted.domain.metas].count("Theme") == 1
        assert refitted.domain["Theme"] != found.column
        assert steps.history(refitted)[-1].rows == len(refitted)

    @pytest.mark.filterwarnings("ignore")
    def test_themes_of_terms_chosen_by_the_target_leak_nothing_into_folds(self):
        labels = np.random.default_rng(0).choice(["a", "b"], 120).tolist()
        words = np.random.default_rng(1).integers(600, size=(120, 25))
        matrix = matrix_of([" ".join(f"w{word}" for word in row) for row in words], labels)
        kept = steps.FilterFeatures(method="chi2", k=40)(matrix)
        table = TfIdf(other_columns=["Theme"], other_weight=5)(Themes(2)(kept))
        learners = [LogisticRegressionLearner()]
        assert CA(CrossValidation(k=4)(table, learners))[0] > 0.7, "the leak"
        assert CA(CrossValidation(k=4)(table, learners, recipe(table)))[0] < 0.62

    def test_the_search_is_shared_with_the_map_and_then_freed(self, monkeypatch):
        searches, find = [], memo.find_neighbours

        def counted(*args, **options):
            result = find(*args, **options)
            searches.append(weakref.ref(result))
            return result

        monkeypatch.setattr(memo, "find_neighbours", counted)
        matrix = review_matrix(seed=5)
        alone = Reduce("isomap")(matrix).X
        points = Reduce("isomap")(Themes(4)(matrix))
        np.testing.assert_array_equal(points.X, alone)
        assert len(searches) == 2
        del points
        gc.collect()
        assert [search() for search in searches] == [None, None]


class TestOnTheMap:
    def test_the_theme_column_gives_the_groups(self, reviews, found):
        themed = Themes(names=found.changed([0], name="吃"))(reviews)
        result = Clusters().run(Reduce("pca")(themed))
        assert theme_names(result.table, "Cluster") == theme_names(themed)
        assert [label.forms[-1] for label in result.labels[:2]] == [["吃"], ["隔音"]]

    @pytest.mark.parametrize("reduction", [Reduce("pca"), Reduce(seed=1), Reduce(seed=2)], ids=str)
    def test_without_it_the_same_themes_are_found_whatever_the_map(self, reviews, found, reduction):
        assert theme_names(Clusters()(reduction(reviews)), "Cluster") == theme_names(found.table)

    def test_shuffled_words_get_no_labels(self):
        result = Clusters().run(Reduce("pca")(matrix_of(shuffled(review_texts()[0]))))
        assert (result.labels, result.count) == ([], 0)
        assert "No themes" in result.remarks.warnings[0]

    @pytest.mark.parametrize("find", ["themes", "map"])
    def test_a_count_or_more_detail_can_be_asked_for(self, found, find):
        points = Reduce("pca")(found.table)
        assert Clusters(find=find, count=7).run(points).count == 7
        assert Clusters(1, find=find).run(points).count > Clusters(find=find).run(points).count

    @pytest.mark.parametrize("options", [{}, {"find": "map", "count": 4}, {"group": "label"}])
    def test_a_renamed_label_follows_its_group(self, reviews, options):
        reduction = Reduce("isomap")
        names = Clusters(**options).run(reduction(reviews)).renamed(0, " 吃 ")
        result = Clusters(**options, names=names).run(reduction(review_matrix((40, 70, 30, 30))))
        assert result.labels[1].forms[0][0] == theme_names(result.table, "Cluster")[0] == "吃"
        assert result.renamed(1, "") == []
