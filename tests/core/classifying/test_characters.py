import re
from collections import Counter
from itertools import pairwise

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.classifying import characters
from orangecontrib.zhtext.core.classifying.characters import cleaned, count_characters, fit_weights
from orangecontrib.zhtext.core.tokenizing.tokenizer_options import TokenizerOptions

OPTIONS = TokenizerOptions()
corpora = st.lists(st.text("猫狗😀ab 12，", max_size=14), min_size=1, max_size=6)


def terms_of(text):
    units = [
        f"#{min(len(unit), 5)}" if unit.isdigit() and len(unit) > 1 else unit
        for unit in re.findall("[a-z]+|[0-9]+|.", text)
    ]
    return Counter(units) + Counter(pairwise(["edge", *units, "edge"]))


@settings(derandomize=True, deadline=None)
@given(corpora)
def test_texts_share_as_many_terms_as_plain_counting_finds(texts):
    matrix, terms = count_characters(texts).matrix, list(map(terms_of, texts))
    products = [[sum(one[term] * other[term] for term in one) for other in terms] for one in terms]
    assert (matrix @ matrix.T).toarray().tolist() == products


def test_blocks_change_nothing(monkeypatch):
    texts = ["猫和狗", "", "iphone 15 很好", "狗和猫和狗"] * 3
    whole = count_characters(texts)
    monkeypatch.setattr(characters, "BLOCK_CHARACTERS", 9)
    blocks = count_characters(texts)
    assert blocks.keys.tolist() == whole.keys.tolist()
    assert (blocks.matrix != whole.matrix).nnz == 0


def test_cleaning_is_the_tokenizers():
    assert cleaned(["<p>這個ＡＰＰ  好用</p>", " \x1e"], OPTIONS) == ["这个app 好用", ""]


def test_what_one_text_alone_has_is_not_learnt():
    texts = ["好吃赵", "好吃钱", "难看孙", "难看李"]
    weights = fit_weights(count_characters(texts), np.array([0, 0, 1, 1]), OPTIONS)
    assert weights({"text": ["赵钱孙李", "好"]}, None).getnnz(axis=1).tolist() == [0, 2]
