import pickle
from collections import Counter

import numpy as np
import pytest
from Orange.classification import LogisticRegressionLearner
from Orange.data import DiscreteVariable, Domain, Table
from Orange.evaluation import CA, CrossValidation, CrossValidationFeature

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.steps import SplitTexts, ZhTextError, read_texts
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.building import listing
from tests.support.contract import StepContract
from tests.support.tables import text_table


def novel(chapters):
    body = "\n第四回中已将此事说明，这里不再提。\n船到渡口，天色已晚，众人各自歇下。\n"
    return "".join(f"第{number + 1}回 渡口夜话 客店灯明{body}" for number in range(chapters))


def values(table, name):
    return [str(row[name]) for row in table]


class TestContract(StepContract):
    """With one part in each document. The step makes rows, so it derives no column for new ones."""

    @pytest.fixture
    def step(self):
        return SplitTexts("clause")

    @pytest.fixture
    def data(self):
        return text_table([f"第{number}家店很干净" for number in range(10)], "ababababab")

    def test_keeps_rows_ids_and_targets(self, step, data):
        result = step(data)
        assert type(result) is Table
        assert not set(result.ids) & set(data.ids)
        np.testing.assert_array_equal(result.Y, data.Y)

    def test_training_rows_transform_to_themselves(self, step, data):
        assert values(data.transform(step(data).domain), "text") == values(data, "text")

    def test_order_of_columns_does_not_matter_for_new_rows(self, step):
        columns = {"id": ["a1"], "text": ["早餐很丰盛，晚上太吵"]}
        one, other = (listing("", dict(order(columns.items())), {}) for order in (list, reversed))
        assert values(step(one), "text") == values(step(other), "text")

    def test_fitted_domain_survives_pickling(self, step, data):
        result = step(data)
        assert pickle.loads(pickle.dumps(result)).domain == result.domain


def test_a_review_becomes_clauses_with_its_other_columns():
    texts = {"text": ["早餐很丰盛，就是晚上太吵", "", "位置很方便"], "id": ["a", "b", "c"]}
    data = listing("reviews", texts, {"stars": [3, 1, 5]})
    data.domain["text"].attributes["mark"] = 1
    parts = SplitTexts(by="clause")(data)
    assert list(parts.get_column("text")) == ["早餐很丰盛，", "就是晚上太吵", "", "位置很方便"]
    assert values(parts, "document") == ["1", "1", "2", "3"]
    assert list(parts.get_column("position")) == [1, 2, 1, 1]
    assert (values(parts, "id"), list(parts.X[:, 0])) == (list("aabc"), [3, 3, 1, 5])
    assert parts.domain["text"].attributes["mark"] == 1
    assert len(set(parts.ids)) == 4


def test_only_the_parts_are_analysed_afterwards_and_not_the_title():
    data = listing("", {"标题": ["早餐很好"], "正文": ["早餐很丰盛，就是晚上太吵了"]}, {})
    for place, column in enumerate(data.domain.metas, 1):
        column.attributes[marks.TEXT] = place
    result = SplitTexts("clause").run(data)
    assert values(result.table, "标题") == ["早餐很好"] * 2
    assert [c.name for c in result.table.domain.metas if marks.TEXT in c.attributes] == ["正文"]
    assert "标题" in result.remarks.notes[0]
    assert marks.TEXT in data.domain["标题"].attributes


def test_a_novel_gives_its_chapters_from_lines_or_from_one_cell(tmp_path):
    (tmp_path / "渡口.txt").write_text(novel(120), "utf-8")
    from_lines = SplitTexts(by="chapter")(read_texts(tmp_path / "渡口.txt"))
    from_cell = SplitTexts(by="chapter")(text_table([novel(120)]))
    assert values(from_lines, "text") == values(from_cell, "text")
    assert "\n".join(values(from_cell, "text")) == novel(120).strip()
    assert list(from_lines.get_column("position")) == list(range(1, 121))
    assert set(values(from_lines, "document")) == {"渡口"}
    assert values(from_lines, "heading")[-1] == "第120回 渡口夜话 客店灯明"


def test_a_folder_of_books_names_one_without_headings(tmp_path):
    for name, text in ("a.txt", novel(3)), ("b.txt", novel(2)), ("c.txt", "一篇没有标题的散文。"):
        (tmp_path / name).write_text(text, "utf-8")
    with pytest.warns(UserWarning, match="headings: 1, such as “c"):
        parts = SplitTexts(by="chapter")(read_texts(tmp_path))
    assert [name[0] for name in values(parts, "document")] == list("aaabbc")
    assert list(parts.get_column("position")) == [1, 2, 3, 1, 2, 1]


@pytest.mark.parametrize("options", [{"by": "chapter"}, {"by": "length", "length": 52}])
def test_the_lines_of_two_books_keep_the_values_on_which_they_agree(options):
    lines = novel(2).splitlines() * 2
    numbers = {"line": np.arange(12), "year": np.repeat([1901, 1902], 6)}
    parts = SplitTexts(**options)(
        listing("", {"text": lines, "书": [*"甲" * 6, *"乙" * 6]}, numbers)
    )
    assert values(parts, "document") == values(parts, "书") == list("甲甲乙乙")
    np.testing.assert_array_equal(parts.X, [[np.nan, 1901]] * 2 + [[np.nan, 1902]] * 2)


def test_rows_are_joined_only_if_they_are_lines_or_the_user_says_so():
    texts = ["1.便宜", "第一章 好看", "2.干净", "第三章 难懂", "3.安静", *["好吃"] * 20]
    data = text_table(texts)
    assert len(SplitTexts("length")(data)) == len(texts)
    assert len(SplitTexts("length", length=10_000, rows="lines")(data)) == 1
    assert len(SplitTexts("length", rows="documents")(text_table(novel(3).splitlines()))) == 9


def test_lines_that_are_left_out_are_counted():
    result = SplitTexts("chapter").run(text_table(["第1回\n第2回\n第3回\n" + novel(3)]))
    assert len(result.table) == 3
    assert result.remarks.notes[0].endswith(": 3")


def test_a_categorical_text_and_columns_with_our_names():
    columns = [DiscreteVariable("text", ["好吃，便宜"]), DiscreteVariable("position", ["x"])]
    data = Table.from_numpy(Domain(columns), np.zeros((1, 2)))
    parts = SplitTexts("clause", column="text")(data)
    assert (values(parts, "text"), values(parts, "position")) == (["好吃，", "便宜"], ["x", "x"])
    assert values(parts, "position (1)") == ["1", "2"]


@pytest.fixture(scope="module")
def random_labels():
    """The parts of a document share a word, which says nothing about other documents."""
    texts = [f"word{number}好。" * 6 for number in range(60)]
    return text_table(texts, np.random.default_rng(0).permutation(list("ab" * 30)).tolist())


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_folds_keep_a_document_together_and_the_preprocessor_does_not_split(random_labels):
    matrix = steps.TfIdf()(steps.Tokenize()(SplitTexts("sentence")(random_labels)))
    assert [record.step for record in steps.history(matrix)] == ["SplitTexts", "Tokenize", "TfIdf"]
    recipe = steps.recipe(matrix)
    assert [type(step) for step in recipe.preprocessors] == [steps.TfIdf]
    learners = [LogisticRegressionLearner(preprocessors=recipe)]
    assert CA(CrossValidation(k=5)(matrix, learners))[0] > 0.9
    assert CA(CrossValidationFeature(feature=matrix.domain["fold"])(matrix, learners))[0] < 0.6


def test_folds_are_even_in_each_class_whatever_the_order(random_labels):
    def folds(data):
        parts = SplitTexts("sentence")(data)
        return set(zip(values(parts, "text"), parts.Y, values(parts, "fold"), strict=True))

    found = folds(random_labels)
    assert found == folds(random_labels[::-1])
    assert set(Counter((label, fold) for _text, label, fold in found).values()) == {6}


def test_a_second_split_keeps_the_first_ones_folds():
    chapters = SplitTexts("chapter")(text_table([novel(2), novel(3)]))
    parts = SplitTexts("sentence")(chapters)
    assert len(parts) == 15
    assert len(set(zip(values(parts, "document"), values(parts, "fold"), strict=True))) == 2
    assert "fold (1)" not in parts.domain


@pytest.mark.parametrize(
    ("step", "data", "message"),
    [
        (SplitTexts("page"), text_table(["猫"]), "chapter, paragraph"),
        (SplitTexts("length", length=0), text_table(["猫"]), "length"),
        (SplitTexts(), Table("iris"), "no text column"),
        (SplitTexts(), steps.Tokenize()(text_table(["猫"])), "before Chinese Tokenizer"),
    ],
)
def test_mistakes_name_the_way_out(step, data, message):
    with pytest.raises(ZhTextError, match=message):
        step(data)
