import numpy as np
import pytest
from Orange.data import Table
from sklearn.metrics.pairwise import cosine_similarity

from orangecontrib.zhtext.steps import Reduce, TfIdf, Tokenize, ZhTextError, similar_documents
from tests.support.tables import text_table

TEXTS = [
    "早餐有牛奶和面包",
    "房间隔音很差",
    "早餐的牛奶很新鲜",
    "隔音差，房间很吵",
    "面包太硬",
    "。",
]


@pytest.fixture(scope="module")
def tokens():
    return Tokenize()(text_table(TEXTS))


def texts(found):
    return found.get_column("text").tolist()


def test_similarity_is_the_cosine_of_the_terms(tokens):
    matrix = TfIdf()(tokens)
    found = similar_documents(matrix, 0)
    expected = np.sort(cosine_similarity(matrix.X)[0, 1:])[::-1]
    np.testing.assert_allclose(found.get_column("similarity"), expected[expected > 0], atol=1e-6)
    assert texts(found)[0] == TEXTS[2]


def test_a_map_and_plain_tokens_give_what_their_matrix_gives(tokens):
    matrix = TfIdf()(tokens)
    for like in 1, "房間的隔音不好":
        expected = texts(similar_documents(matrix, like))
        assert TEXTS[3] in expected[:2]
        assert texts(similar_documents(Reduce("svd")(matrix), like)) == expected
        assert texts(similar_documents(tokens, like)) == expected


def test_what_has_nothing_in_common_is_like_nothing(tokens):
    assert len(similar_documents(tokens, 5)) == len(similar_documents(tokens, "足球")) == 0
    assert len(similar_documents(tokens, 0, top=1)) == 1


def test_a_wrong_row_or_table_is_named(tokens):
    with pytest.raises(ZhTextError, match="from 0 to 5"):
        similar_documents(tokens, 6)
    with pytest.raises(ZhTextError, match="Chinese Tokenizer"):
        similar_documents(Table("iris"), 0)
