import pytest

from orangecontrib.zhtext.steps import Tokenize
from orangecontrib.zhtext.tables.documents import Documents
from tests.support.tables import text_table


def found(data, phrases, **options):
    documents = Documents(data)
    matches, text = documents.matches(phrases, **options), documents.texts().joined()
    return [text[start:end] for start, end in zip(matches.start, matches.end, strict=True)]


@pytest.mark.parametrize(
    ("text", "phrase", "count"),
    [
        ("态度和服务都行", "和服", 0),
        ("她穿着和服", "和服", 1),
        ("好像下雨了", "好", 0),
        ("心脏手术", "脏", 0),
        ("今天真热", "天真", 0),
        ("林黛玉笑了", "黛玉", 1),
        ("平儿忙笑道", "平儿", 1),
        ("太贵了，不贵，很贵", "贵", 3),
        ("服务态度好", "服务", 1),
    ],
)
def test_tokens_tell_a_word_from_an_accident(text, phrase, count):
    assert len(found(Tokenize()(text_table(["开头一行", text])), [phrase])) == count


def test_an_accident_does_not_hide_the_word_that_it_overlaps():
    data = text_table(["态度和服务"])
    assert found(data, ["和服", "服务"]) == ["和服"]
    assert found(Tokenize()(data), ["和服", "服务"]) == ["服务"]


def test_a_word_is_found_where_its_synonyms_stand():
    synonyms = {"北大": "北京大学", "林黛玉": "黛玉"}
    data = Tokenize(synonyms=synonyms)(text_table(["北大开学", "林黛玉"]))
    matches = Documents(data).matches(["黛玉", "北京大学"], overlapping=True)
    assert (matches.word.tolist(), matches.row.tolist()) == ([1, 0], [0, 1])
