import math

import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, StringVariable, Table
from sklearn.feature_extraction.text import TfidfVectorizer

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.terms import counting
from orangecontrib.zhtext.core.terms.scheme import DEFAULT, SCHEMES
from orangecontrib.zhtext.core.words.tokens import count_words
from orangecontrib.zhtext.steps.tf_idf import TfIdf, vocabulary_in
from orangecontrib.zhtext.steps.tokenizer import Tokenize
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.derived import feature_matrix
from orangecontrib.zhtext.tables.term_columns import term_of
from tests.support.contract import StepContract
from tests.support.tables import dense, text_table
from tests.support.weights_data import PETS, names, tokens_table, topic_tokens

WORDS = ["猫", "狗", "猫粮", "图书馆", "a", "ab", "5g", "乡村振兴", "𠮷", "x_y", "learning"]
corpora = st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), min_size=1)
seeded = settings(derandomize=True, deadline=None, max_examples=60)


def with_other_columns():
    domain = Domain(
        [ContinuousVariable("views"), DiscreteVariable("gender", ("男", "女"))],
        metas=[StringVariable("tokens")],
    )
    values = np.tile([[100, 0], [300, 1], [np.nan, np.nan]], (4, 1))
    return Table.from_numpy(domain, values, metas=np.array(PETS * 4, dtype=object)[:, None])


class TestDefault(StepContract):
    @pytest.fixture
    def step(self):
        return TfIdf()

    @pytest.fixture
    def data(self):
        return topic_tokens(30)


class TestWithEverything(StepContract):
    @pytest.fixture
    def step(self):
        return TfIdf(word_ngrams=2, character_ngrams=2, other_columns=["views", "gender"])

    @pytest.fixture
    def data(self):
        return with_other_columns()


class TestSchemes:
    def test_scikit_learn(self):
        texts = text_table(
            [
                "This is the first document.",
                "This document is the second document.",
                "And this is the third one.",
                "Is this the first document?",
            ]
        )
        tokens = Tokenize(stop_words=())(texts)
        matrix = TfIdf("scikit-learn")(tokens)
        assert " ".join(names(matrix)) == "and document first is one second the third this"
        first = [0, 0.46979139, 0.58028582, 0.38408524, 0, 0, 0.38408524, 0, 0.38408524]
        np.testing.assert_allclose(dense(matrix.X)[0], first, atol=1e-8)
        assert dense(TfIdf("counts")(tokens).X)[1].tolist() == [0, 2, 0, 1, 0, 1, 1, 0, 1]
        assert dense(TfIdf("presence")(tokens).X)[1].tolist() == [0, 1, 0, 1, 0, 1, 1, 0, 1]

    def test_textbook(self):
        matrix = TfIdf("textbook", characters=False)(tokens_table(PETS))
        assert matrix.get_column("猫")[0] == pytest.approx(0.270310, abs=1e-6)
        assert matrix.get_column("鱼")[0] == pytest.approx(math.log(3) / 3)

    def test_spark(self):
        """The figures are pyspark's."""
        documents = [
            "hi i heard about spark",
            "i wish java could use case classes",
            "logistic regression models are neat",
        ]
        matrix = TfIdf("spark", buckets=20)(tokens_table(documents)).X
        assert matrix.shape == (3, 20)
        assert matrix[0].indices.tolist() == [6, 8, 13, 16]
        np.testing.assert_allclose(matrix[0].data, [0.28768207, 0.69314718, 0.28768207, 0.57536414])
        assert matrix[1].indices.tolist() == [0, 2, 7, 13, 15, 16]

    def test_spark_hashes_chinese_as_utf8(self):
        documents = ["图书馆 周末 开放 周末", "周末 食堂 不 开放", "图书馆 新书 上架 5g 𠮷"]
        matrix = TfIdf("spark", buckets=1024)(tokens_table(documents)).X
        np.testing.assert_allclose(
            dense(matrix)[0, [226, 421, 477]], [0.28768207, 0.57536414, 0.28768207]
        )
        assert matrix[2].indices.tolist() == [147, 477, 605, 608, 1005]

    @pytest.mark.parametrize("scheme", SCHEMES)
    @pytest.mark.parametrize("norm", ["none", "l1", "l2"])
    def test_a_word_in_every_document_gives_finite_values(self, scheme, norm):
        step = TfIdf(scheme, norm=norm, buckets=8 if scheme == "spark" else 0)
        assert np.isfinite(dense(step(tokens_table(["猫", "猫 狗"])).X)).all()

    @seeded
    @given(
        corpora,
        st.sampled_from(["count", "sublinear", "binary"]),
        st.sampled_from(["none", "smooth"]),
        st.sampled_from(["none", "l1", "l2"]),
        st.integers(1, 3),
        st.sampled_from([1, 2, 0.3]),
        st.sampled_from([1.0, 0.75, 5]),
    )
    def test_agrees_with_scikit_learn(self, documents, tf, idf, norm, longest, least, most):
        vectorizer = TfidfVectorizer(
            token_pattern=r"\S+",
            sublinear_tf=tf == "sublinear",
            binary=tf == "binary",
            use_idf=idf == "smooth",
            norm=None if norm == "none" else norm,
            ngram_range=(1, longest),
            min_df=least,
            max_df=most,
        )
        bounds = {"min_documents": least, "max_documents": most}
        step = TfIdf("counts", tf=tf, idf=idf, norm=norm, word_ngrams=longest, **bounds)
        try:
            expected = vectorizer.fit_transform(documents)
        except ValueError:
            with pytest.raises(ZhTextError):
                step(tokens_table(documents))
            return
        matrix = step(tokens_table(documents))
        assert names(matrix) == list(vectorizer.get_feature_names_out())
        np.testing.assert_allclose(dense(matrix.X), dense(expected))

    def test_worked_example_leads_to_the_matrix(self):
        result = TfIdf("textbook", norm="l2").run(tokens_table(PETS))
        example = result.model.work_out(PETS[0])
        assert (example.terms, example.length) == (["猫", "鱼"], 3)
        np.testing.assert_allclose(example.unnormalised, [2 / 3 * math.log(1.5), math.log(3) / 3])
        np.testing.assert_allclose(example.weights, result.table.X[0].data)


class TestTerms:
    @seeded
    @given(st.lists(st.text("ab猫𠮷\0\ud800 \t\n\u3000\u3001", max_size=12), min_size=1))
    def test_words_are_those_of_split(self, documents):
        found = count_words(documents)
        expected = [[text.split().count(word) for word in found.terms] for text in documents]
        assert dense(found.matrix).tolist() == expected
        assert sorted(found.terms) == sorted(set(" ".join(documents).split()))

    @seeded
    @given(corpora)
    def test_blocks_make_no_difference(self, documents):
        assume(any(documents))
        step, data = TfIdf(max_terms=9), tokens_table(documents)
        whole = step(data)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(counting, "BLOCK_CHARACTERS", 20)
            pieced = step(data)
        assert pieced.domain == whole.domain
        np.testing.assert_allclose(dense(pieced.X), dense(whole.X))

    def test_characters_are_counted_apart_from_words_and_marked(self):
        matrix = TfIdf("counts", characters=True)(tokens_table(["猫 猫粮 5g"]))
        assert names(matrix) == ["5g", "猫", "猫粮", "猫 (char)", "粮 (char)"]
        assert dense(matrix.X)[0].tolist() == [1, 1, 1, 2, 1]
        column = matrix.domain["猫 (char)"]
        assert (marks.term_kind(column), term_of(column)) == (marks.CHARACTER, "猫")

    @pytest.mark.parametrize("text", ["苹果的香蕉牛奶", "苹果。香蕉牛奶"])
    def test_no_ngram_bridges_a_gap(self, text):
        tokens = Tokenize(stop_words=["的"])(text_table([text]))
        matrix = TfIdf("counts", word_ngrams=2, characters=True, character_ngrams=2)(tokens)
        assert {"香蕉 牛奶", "蕉牛 (char)"} <= set(names(matrix))
        assert not {"苹果 香蕉", "果香 (char)"} & set(names(matrix))
        assert marks.term_kind(matrix.domain["香蕉 牛奶"]) == marks.WORD_NGRAM

    def test_no_ngram_bridges_a_gap_in_a_new_document(self):
        matrix = TfIdf("counts", word_ngrams=2)(Tokenize()(text_table(["苹果香蕉"])))
        new = text_table(["苹果。香蕉", "苹果香蕉"]).transform(matrix.domain)
        assert new.get_column("苹果 香蕉").tolist() == [0, 1]

    def test_terms_named_like_columns_survive(self):
        matrix = TfIdf("counts")(tokens_table(["label tokens 猫"], ["x"]))
        assert [term_of(column) for column in matrix.domain.attributes] == ["label", "tokens", "猫"]
        assert matrix.domain["tokens"].is_string
        assert matrix.domain["label"].is_discrete
        assert names(matrix)[2] == "猫"

    def test_columns_are_what_the_constructor_makes(self):
        column = TfIdf()(tokens_table(PETS)).domain[0]
        expected = ContinuousVariable(column.name, compute_value=column.compute_value, sparse=True)
        expected.attributes = {"skip-normalization": True, marks.TERM: marks.WORD}
        assert vars(column) == vars(expected)


class TestVocabulary:
    DOCUMENTS = ["all most two", "all most two", "all most once"] + ["all most"] * 6 + ["all"]

    @pytest.mark.parametrize(
        ("bounds", "expected"),
        [
            ({"min_documents": 2, "max_documents": 0.9}, ["most", "two"]),
            ({"min_documents": 0.2, "max_documents": 8}, ["two"]),
            ({"min_documents": 1, "max_documents": 1.0}, ["all", "most", "once", "two"]),
            ({"max_documents": 1}, ["once"]),
            ({"max_terms": 2}, ["all", "most"]),
        ],
    )
    def test_bounds(self, bounds, expected):
        assert names(TfIdf(**bounds)(tokens_table(self.DOCUMENTS))) == expected

    def test_only_a_large_corpus_loses_its_rare_terms_and_is_told(self):
        assert "once" in names(TfIdf()(tokens_table(self.DOCUMENTS)))
        large = tokens_table(self.DOCUMENTS + ["all"] * 100)
        result = TfIdf().run(large)
        assert (len(result.terms), result.terms_found) == (3, 4)
        assert "fewer than 2 documents: 1" in result.remarks.notes[0]
        assert "once" in names(TfIdf(min_documents=1)(large))

    def test_only_the_default_has_a_cap(self):
        cap = SCHEMES[DEFAULT].max_terms
        data = tokens_table([" ".join(f"w{number}" for number in range(cap + 1))])
        result = TfIdf().run(data)
        assert result.table.X.shape[1] == cap
        assert "capped" in result.remarks.notes[0]
        assert TfIdf("scikit-learn")(data).X.shape[1] == cap + 1

    def test_fixed_vocabulary(self):
        step = TfIdf("textbook", vocabulary=["鱼", "鸟", "猫 鱼", "鱼", "狗 (char)"])
        result = step.run(tokens_table(PETS))
        assert names(result.table) == ["鱼", "鸟", "猫 鱼", "狗 (char)"]
        assert result.terms.get_column("documents").tolist() == [1, 0, 1, 2]
        assert np.isfinite(result.terms.X).all()
        assert "鸟" in result.remarks.warnings[0]

    def test_terms_output_can_be_the_vocabulary(self):
        result = TfIdf().run(tokens_table(PETS))
        again = TfIdf(vocabulary=vocabulary_in(result.terms))(tokens_table(PETS))
        np.testing.assert_allclose(dense(again.X), dense(result.table.X))

    def test_terms_output(self):
        terms = TfIdf("counts").run(tokens_table(PETS)).terms
        assert terms.metas[1].tolist() == ["猫", "word"]
        assert dict(zip(names(terms), terms.X[1], strict=True)) == {
            "index": 1,
            "count": 3,
            "documents": 2,
            "IDF": 1,
            "mean weight": 1,
        }


class TestOtherColumns:
    def test_move_to_metas(self):
        data = with_other_columns()
        matrix = TfIdf()(data)
        assert [column.name for column in matrix.domain.metas] == ["tokens", "views", "gender"]
        np.testing.assert_array_equal(matrix.get_column("views"), data.get_column("views"))

    def test_are_scaled_encoded_and_weighted(self):
        step = TfIdf(other_columns=["views", "gender"], other_weight=math.sqrt(8))
        matrix = step(with_other_columns())
        assert names(matrix)[-3:] == ["views (scaled)", "gender=男", "gender=女"]
        np.testing.assert_allclose(dense(matrix.X)[:3, -3:], [[-2, 2, 0], [2, 0, 2], [0, 0, 0]])
        assert step(matrix).domain == matrix.domain


class TestNewDocuments:
    @pytest.mark.parametrize("scheme", [DEFAULT, "textbook"])
    def test_alone_and_in_a_batch(self, scheme):
        domain = TfIdf(scheme)(tokens_table(PETS)).domain
        alone = tokens_table(["猫 鸟"]).transform(domain)
        batch = tokens_table(["鸟", "猫 鸟", "猫 狗 肉"]).transform(domain)
        assert sp.issparse(alone.X)
        np.testing.assert_array_equal(dense(alone.X)[0], dense(batch.X)[1])
        expected = math.log(1.5) / 2 if scheme == "textbook" else math.sqrt(0.5)
        assert alone.get_column("猫")[0] == pytest.approx(expected)

    def test_one_column_or_some(self):
        columns = TfIdf("counts")(tokens_table(PETS)).domain.attributes
        new = tokens_table(["猫 猫", "狗"])
        assert new.get_column(columns[1]).tolist() == [2, 0]
        assert dense(feature_matrix(new, columns[1::-1])).tolist() == [[2, 0], [0, 1]]

    def test_without_tokens_are_refused(self):
        with pytest.raises(ZhTextError, match="tokens"):
            text_table(["猫"]).transform(TfIdf()(tokens_table(PETS)).domain)


@pytest.mark.parametrize(
    ("step", "data", "message"),
    [
        (TfIdf(), text_table(PETS), "Chinese Tokenizer"),
        (TfIdf(), tokens_table(["", None]), "no terms"),
        (TfIdf("sklearn"), tokens_table(PETS), "scikit-learn"),
        (TfIdf(min_documents=4), tokens_table(PETS), "Lower the minimum"),
        (TfIdf(max_documents=90.0), tokens_table(PETS), "share"),
        (TfIdf(words=False, characters=False), tokens_table(PETS), "nothing to count"),
        (TfIdf(buckets=10**9), tokens_table(PETS), "buckets"),
        (TfIdf(vocabulary=[" "]), tokens_table(PETS), "empty"),
        (TfIdf(other_columns=["label"]), tokens_table(PETS, "aab"), "target"),
    ],
)
def test_mistakes_are_explained(step, data, message):
    with pytest.raises(ZhTextError, match=message):
        step(data)
