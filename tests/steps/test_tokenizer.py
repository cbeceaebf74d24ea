import pickle

import numpy as np
import pytest
from Orange.data import DiscreteVariable, Domain, Table

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.progress import Cancelled
from orangecontrib.zhtext.steps import TfIdf
from orangecontrib.zhtext.steps.token_views import preview, suggest_words, word_counts
from orangecontrib.zhtext.steps.tokenizer import Tokenize
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.building import listing
from tests.support.contract import StepContract
from tests.support.tables import text_table


def cells(table):
    return list(table.get_column("tokens"))


def categorical(values, codes):
    domain = Domain([DiscreteVariable("text", values=values)])
    return Table.from_numpy(domain, np.array(codes, dtype=float).reshape(-1, 1))


class TestContract(StepContract):
    @pytest.fixture
    def step(self):
        return Tokenize(user_words=["数字游民"], synonyms={"北大": "北京大学"})

    @pytest.fixture
    def data(self):
        return text_table(["北大的图书馆", "數字遊民", "", "菜很贵", "C++开发"] * 2, "ababababab")


def test_categorical_text_uses_labels_and_counts_empty_rows():
    result = Tokenize().run(categorical(["图书馆开放", "的"], [0, np.nan, 1]))
    assert cells(result.table) == ["图书馆 开放", "", ""]
    assert [note[-1] for note in result.remarks.notes] == ["1", "1"]


def test_missing_cells_give_no_token():
    assert cells(Tokenize()(text_table(["猫", "", None, np.nan]))) == ["猫", "", "", ""]


def test_garbled_text_points_to_load_texts():
    with pytest.warns(UserWarning, match="encoding.*Load Texts"):
        Tokenize()(text_table(["ÌåÓý"]))
    assert not Tokenize().run(text_table(["déjà vu à l'été", "体育"])).remarks.warnings


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["id", "正文", "标题", "摘要", "关键词", "url"], ["标题", "正文"]),
        (["标题", "摘要", "关键词"], ["标题", "摘要"]),
        (["id", "标题", "url"], ["标题"]),
    ],
)
def test_default_columns_are_title_and_main_text(names, expected):
    row = {
        "id": "a81f" * 20,
        "标题": "图书馆开放",
        "正文": "市图书馆从本周起在周末开放，读者可以自习。",
        "摘要": "市图书馆周末开放自习",
        "关键词": "图书馆；周末；开放；读者；自习；公共服务；文化；城市；阅读",
        "url": "https://example.org/" + "news/" * 20,
    }
    assert Tokenize().run(listing("", {n: [row[n]] for n in names}, {})).columns == expected


def test_data_without_text_is_refused():
    with pytest.raises(ZhTextError, match="no text column"):
        Tokenize()(Table("iris"))
    with pytest.raises(ZhTextError, match="petal width holds numbers"):
        Tokenize("petal width")(Table("iris"))


def test_a_second_run_replaces_our_column_but_not_the_users():
    assert cells(Tokenize(stop_words=())(Tokenize()(text_table(["我的猫"])))) == ["我 的 猫"]
    assert list(Tokenize()(text_table(["我的猫"], column="tokens")).metas[0]) == ["我的猫", "猫"]


def test_only_the_tokens_are_marked_for_the_text_add_on():
    data = text_table(["猫"])
    data.domain["text"].attributes["include"] = True
    domain = Tokenize()(data).domain
    assert domain["tokens"].attributes == {marks.TOKENS: "of:text", "include": True}
    assert domain["text"] == data.domain["text"]
    assert not domain["text"].attributes
    assert data.domain["text"].attributes["include"]


def test_new_data_is_found_by_name_with_the_fitted_words():
    words = ["数字游民"]
    domain = Tokenize(user_words=words)(text_table(["猫"])).domain
    words.clear()
    domain = pickle.loads(pickle.dumps(domain))
    assert cells(categorical(["数字游民"], [0]).transform(domain)) == ["数字游民"]
    with pytest.raises(ZhTextError, match="no column named text"):
        text_table(["猫"], column="other").transform(domain)


def test_runs_break_at_stop_words_full_stops_and_between_columns():
    data = listing("", {"a": ["deep learning的图书馆开放。周末", ""], "b": ["下雨", ""]}, {})
    table = Tokenize(["a", "b"])(data)
    tokens = table.domain["tokens"]
    pairs = TfIdf(word_ngrams=2)
    assert pairs.run(table).documents == ["deep learning\n图书馆 开放\n周末\n下雨", ""]
    alone = table.transform(Domain([], metas=[tokens]))
    assert pairs.run(alone).documents == ["deep learning 图书馆 开放 周末 下雨", ""]


def test_a_long_document_is_cut_whole_and_can_be_cancelled_midway():
    data = text_table(["猫", "圖書館周末開放。" * 20_000, "狗"])
    assert cells(Tokenize()(data)) == ["猫", " ".join(["图书馆 周末 开放"] * 20_000), "狗"]

    def cancel(done, status=""):
        if 0.2 < done < 0.8:
            raise Cancelled

    with pytest.raises(Cancelled):
        Tokenize().run(data, cancel)


def test_word_counts_sum_synonyms():
    data = text_table(["北大和北京大学", "北大开放"])
    words = word_counts(Tokenize(synonyms={"北大": "北京大学"}).run(data))
    assert words.metas.tolist() == [["北京大学", "organisation"], ["开放", "verb"]]
    assert words.X.tolist() == [[3, 2], [1, 1]]


def test_preview_tells_why_tokens_are_removed():
    (row,) = preview(Tokenize(), text_table(["狗", "我的猫！"]), "猫")
    assert row.number == 2
    assert [t.removed_as for t in row.tokens] == ["stop word", "stop word", None, "punctuation"]


def test_an_excerpt_from_a_part_that_is_cut_off_is_shown_as_cut_off():
    data = text_table(["好。宾馆反馈" + "谢谢。" * 100 + "猫"])
    (row,) = preview(Tokenize(cut_off_at=["宾馆反馈"]), data, "猫")
    assert [token.removed_as for token in row.tokens] == ["cut off"]


def test_a_script_that_lists_only_negations_is_told_how_to_remove_them():
    with pytest.warns(UserWarning, match="不.*Keep negations"):
        assert cells(Tokenize(extra_stop_words=["不"])(text_table(["不干净"]))) == ["不 干净"]


class TestVocabulary:
    TEXTS = ("黛玉笑道：林黛玉的诗好了。", "平儿忙向平儿的屋里去，贾政道，大学生来了。")

    def counts(self, vocabulary, **options):
        data = text_table(self.TEXTS)
        matrix = TfIdf("counts", vocabulary=vocabulary)(Tokenize(**options)(data))
        again = data.transform(pickle.loads(pickle.dumps(matrix.domain)))
        assert (again.X != matrix.X).nnz == 0
        return matrix.X.toarray().sum(axis=0).tolist()

    def test_its_words_are_found_where_the_engine_glued_them(self):
        assert self.counts(["黛玉", "平儿", "贾政"]) == [2, 2, 1]
        assert self.counts(["黛玉", "林黛玉"]) == [1, 1]

    def test_function_words_are_counted(self):
        assert self.counts(["的", "了"]) == [2, 2]

    def test_the_warning_names_the_filters(self):
        with pytest.warns(UserWarning, match="的, 大学.*stop words and filters"):
            assert self.counts(["的", "大学"], min_length=2) == [0, 0]

    def test_a_corpus_own_words_give_the_same_matrix(self):
        result = TfIdf("counts").run(Tokenize()(text_table(self.TEXTS)))
        assert self.counts(result.model.vocabulary.terms) == list(result.model.vocabulary.counts)


def test_suggests_words_with_varied_neighbours_only():
    texts = ["成为数字游民很难", "数字游民喜欢大理", "采访数字游民以后", "许多数字游民住在海边"]
    texts += [f"今天天气晴朗适合散步{n}" for n in range(4)]
    data = text_table(texts)
    found = [suggestion.word for suggestion in suggest_words(Tokenize(), data)]
    assert found == ["数字游民"]
    assert not suggest_words(Tokenize(user_words=found), data)
