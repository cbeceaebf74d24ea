from Orange.data import Domain, StringVariable

from orangecontrib.zhtext.steps import Tokenize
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
