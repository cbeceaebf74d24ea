import gc
import weakref

import pandas as pd
import pytest
from Orange.data import Domain, StringVariable

from orangecontrib.zhtext.core.runtime.progress import Cancelled
from orangecontrib.zhtext.steps import (
    SAMPLE,
    FilterFeatures,
    TfIdf,
    Tokenize,
    read_texts,
    word_counts,
)
from orangecontrib.zhtext.tables.documents import Documents
from tests.support.tables import text_table
from tests.support.word_data import named


def test_words_are_marked_as_they_are_counted_or_as_they_are_found():
    text = "房间不太干净，墙干净"
    documents = Documents(Tokenize()(text_table([text])))

    def places(words, **how):
        return sorted({mark[:2] for mark in documents.marks(0, words, **how)})

    assert places(["不干净"]) == [(2, 6)]
    assert places(["干净"]) == [(8, 10)]
    assert places(["干净"], anywhere=True) == [(4, 6), (8, 10)]
    assert documents.search("不干净").all()


def test_a_renamed_text_is_found_and_a_removed_one_is_read_from_its_tokens():
    data = Tokenize("text")(named(["房间不太干净"], ["甲.txt"]))
    kept = data.transform(Domain([], metas=[data.domain["file"], data.domain["tokens"]]))
    renamed = kept.add_column(StringVariable("评论"), data.get_column("text"), to_metas=True)
    for table, column in ((kept, "tokens"), (renamed, "评论")):
        documents = Documents(table)
        assert [each.name for each in documents.text_columns] == [column]
        assert documents.expressions().words == ["不干净", "房间"]


def test_a_title_names_a_document_unless_it_is_all_its_text():
    data = named(["正文"], ["甲.txt"]).add_column(StringVariable("标题"), ["题\n目"], to_metas=True)
    assert Documents(Tokenize("text")(data)).names == ["题 目"]
    assert Documents(Tokenize("标题")(data)).names == ["甲.txt"]
    assert Documents(text_table(["正文"])).names == [""]


def counts_of(words):
    return dict(zip(words.words, words.counts.sum(axis=0).tolist()[0], strict=True))


def test_every_list_of_tokens_agrees_with_pandas():
    result = Tokenize().run(read_texts(SAMPLE))
    tokens = pd.Series(result.cells).str.split().explode()
    expected, documents = tokens.value_counts().to_dict(), Documents(result.table)
    assert counts_of(documents.words()) == expected
    assert counts_of(documents.expressions(phrases=False)) == expected
    listed = word_counts(result)
    words = listed.get_column("word")
    assert dict(zip(words, listed.get_column("count"), strict=True)) == expected
    holding = tokens.reset_index().drop_duplicates()[0].value_counts()
    assert listed.get_column("documents").tolist() == holding[words].tolist()


def test_a_word_has_the_same_count_before_and_after_the_matrix():
    texts = ["隔音很差"] * 6 + ["隔音太差", "床差", "床差", "不太干净", "干净", "孤例"]
    tokens = Tokenize()(text_table(texts))
    matrix = FilterFeatures(drop=["太差", "孤例"])(TfIdf()(tokens))
    before, after = (counts_of(Documents(table).expressions()) for table in (tokens, matrix))
    assert after == {word: before[word] for word in after}
    assert (after["隔音差"], "孤例" in after) == (7, False)


def test_what_makes_a_count_differ_from_the_tokenizers_is_named():
    said = Documents(Tokenize()(text_table(["干净", "不干净", "不太干净", "很差"]))).expressions()
    assert said.counted_apart(said.words.index("干净")) == [("不干净", 2)]
    assert said.counted_with(said.words.index("差")) == [("很差", 1)]
    denied = said.words.index("不干净")
    assert said.counted_apart(denied) == said.counted_with(denied) == []


def test_tables_with_the_same_texts_and_tokens_share_the_work_until_they_are_gone():
    tokens = Tokenize()(text_table(["只有这里的房间", "房间不干净"]))
    matrix = TfIdf()(tokens)
    corpus, table = weakref.ref(Documents(tokens).corpus), weakref.ref(tokens)
    assert Documents(matrix).corpus is corpus()
    assert Documents(matrix).texts() is Documents(tokens).texts()
    assert Documents(tokens[::-1]).corpus is not corpus()
    assert Documents(Tokenize(stop_words=())(tokens)).corpus is not corpus()
    del tokens, matrix
    gc.collect()
    assert (corpus(), table()) == (None, None)


def test_a_table_that_was_edited_is_read_anew():
    data = text_table(["甲"]).copy()
    Documents(data).texts()
    with data.unlocked():
        data.metas[0, 0] = "乙"
    assert Documents(data).texts().originals == ["乙"]


def test_work_that_was_cancelled_is_done_by_the_next_to_ask():
    def cancel(done, status=""):
        if done > 0.6:
            raise Cancelled

    data = Tokenize()(text_table(["墙壁不干净"]))
    with pytest.raises(Cancelled):
        Documents(data).expressions(cancel)
    assert Documents(data).expressions().words == ["不干净", "墙壁"]
