import pickle
import re
from importlib.metadata import version
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.projection import PCA

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.terms.scheme import SCHEMES
from orangecontrib.zhtext.core.terms.weighting import IDF_FORMS, TF_FORMS
from tests.saved.test_version_1 import SAVED
from tests.support.studies import FOLDER, reviews, study
from tests.support.theme_data import theme_names

CLEANING = {
    "remove_punctuation": "punctuation",
    "remove_urls": "web addresses",
    "remove_html": "HTML",
    "remove_platform_text": "platforms",
    "remove_emoji": "emoji",
    "remove_numbers": "numbers",
    "remove_mentions": "@mentions",
}


def follow(text, data):
    """What a reader would run who has only the English text. No default decides for them."""

    def after(pattern, otherwise=""):
        return found[1] if (found := re.search(pattern, text)) else otherwise

    def entries(pattern):
        if number := re.search(r"of list (\d+)", said := after(pattern)):
            return after(rf"\nList {number[1]}\. .*?: (.*)").split("、")
        return re.findall("“(.*?)”", said)

    tokens = steps.Tokenize(
        column=entries(r"The text in the columns? (.*?) was"),
        mode=after(r" in (\w+) mode"),
        engine=after(r"segmented with (\w+)"),
        user_words=entries(r"extended with (.*?)\. "),
        lowercase="capitals" in after(r"by converting (.*?)\. "),
        stop_words=entries(r"built-in stop words \((.*?)\)"),
        extra_stop_words=entries(r"for this study \((.*?)\)"),
        min_length=int(after(r"fewer than (\d+) characters", "1")),
        **{name: word in after(r"Cleaning removed (.*?)\. ") for name, word in CLEANING.items()},
    )(data)
    kinds = after(r"weights of its (.*?), starting")
    matrix = steps.TfIdf(
        "counts",
        tf={form.formula: key for key, form in TF_FORMS.items()}[after(r"TF = (.*?) and")],
        idf={form.formula: key for key, form in IDF_FORMS.items()}[after(r"IDF = (.*?), where")],
        norm=after(r"an (L\d) norm", "none").lower(),
        word_ngrams=int(after(r"up to (\d) words", "1")),
        characters="characters" in kinds,
        min_documents=int(after(r"at least (\d+) and at most")),
        max_documents=float(after(r"at most ([\d.]+)% of the documents")) / 100,
        max_terms=int(after(r"up to the ([\d,]+) most frequent", "0").replace(",", "")),
    )(tokens)
    return steps.Themes(
        int(after(r"number of themes was set to (\d+)")),
        "lda" if "Dirichlet" in text else "clusters",
        int(after(r"random seed (\d+)")),
        dict(entry.split(" → ") for entry in entries(r"same name: (.*?)\.\s")),
    )(matrix)


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=4, deadline=None, derandomize=True)
@given(
    st.fixed_dictionaries(
        {
            "lowercase": st.booleans(),
            "remove_numbers": st.booleans(),
            "min_length": st.integers(1, 2),
            "user_words": st.sampled_from([["太差了"], []]),
            "extra_stop_words": st.sampled_from(
                [["早餐"], ["酒店", "房间", "今天", "朋友", "感觉", "价格", "城市", "周末", "照片"]]
            ),
        }
    ),
    st.fixed_dictionaries(
        {
            "scheme": st.sampled_from(sorted(SCHEMES.keys() - {"spark"})),
            "word_ngrams": st.integers(1, 2),
            "max_documents": st.sampled_from([0.4, None]),
            "max_terms": st.sampled_from([60, None]),
        }
    ),
    st.tuples(st.sampled_from([None, 7]), st.sampled_from(["clusters", "lda"]), st.integers(1, 99)),
)
def test_the_text_and_the_data_give_the_same_themes(cutting, weighting, finding):
    matrix = steps.TfIdf(**weighting)(steps.Tokenize(**cutting)(reviews()))
    themed = steps.Themes(*finding)(matrix)
    again = follow(steps.methods_text(themed, "en"), reviews())
    assert (again.X != themed.X).nnz == 0
    assert theme_names(again) == theme_names(themed)


def test_the_users_names_are_given_and_merge_the_same_themes():
    matrix = steps.TfIdf()(study()["tokens"])
    first, second, *_others = steps.Themes(5)(matrix).domain["Theme"].values
    themed = steps.Themes(5, names={first: "服务", second: "服务"})(matrix)
    assert theme_names(follow(steps.methods_text(themed), reviews())) == theme_names(themed)
    assert "服务" in theme_names(themed)


def test_it_tells_what_was_read_dropped_and_resolved():
    points = steps.Reduce("isomap", n_neighbors=9)(study()["themed"])
    text = steps.methods_text(points)
    for said in (
        "92 rows, read from the file “reviews.csv” (GB18030 (GBK) encoding, separated by commas",
        "After rows with no text (n = 1) and repeated texts (n = 1) were dropped, 90 rows remained",
        "The text in the column “评论”",
        "at least 1 and at most 100%",
        f"set to {len(points.domain['Theme'].values)}.",
        "2 dimensions, cosine distance and 9 neighbours",
        f"rjieba {version('rjieba')}",
    ):
        assert said in text
    assert FOLDER not in text
    assert "perplexity" not in text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_reference_is_cited_and_numbered_in_order(language):
    lines = steps.methods_text(list(study().values()), language).splitlines()
    listed = [line.split()[0] for line in lines if line.startswith("[")]
    cited = re.findall(r"\[\d+\]", " ".join(line for line in lines if not line.startswith("[")))
    assert list(dict.fromkeys(cited)) == listed == [f"[{at + 1}]" for at in range(len(listed))]
    assert len(listed) > 4


def test_the_steps_that_branches_share_are_told_once():
    other = steps.Themes(2)(steps.TfIdf("counts")(study()["tokens"]))
    text = steps.methods_text([study()["points"], study()["keywords"], other])
    counts = [text.count(said) for said in ("was segmented", "k-means", "a separate run")]
    assert counts == [1, 2, 1]


def test_rows_that_another_widget_chose_are_not_passed_over():
    tokens = steps.Tokenize()(reviews()[:50])
    assert "Of the 90 rows, 50 were selected" in steps.methods_text(tokens)
    assert "reported for 20 of the 50 rows" in steps.methods_text(tokens[:20])
    assert "[Say" not in steps.methods_text(steps.Tokenize()(steps.SplitTexts("clause")(reviews())))


def test_another_widgets_step_is_left_for_the_user_to_describe():
    components = steps.Reduce("svd", 4)(study()["themed"])
    text = steps.methods_text(steps.Reduce("ica")(PCA(n_components=3)(components)(components)))
    assert "“PCA (PC1)” was made by another widget. [Describe" in text


def test_a_map_that_finds_its_own_themes_says_how():
    points = steps.Reduce("pca")(steps.TfIdf("counts")(study()["tokens"]))
    text = steps.methods_text(steps.Clusters(count=3)(points))
    assert text.index("“Recommended”") < text.index("set to 3") < text.index("from these themes")


def test_a_table_of_the_first_release_gives_the_options_that_it_has():
    table = pickle.loads((SAVED / "table-clusters.pkl").read_bytes())
    text = steps.methods_text(table)
    assert "word_ngrams = 2" in text
    assert "[Run it again for a full account.]" in text


def test_a_models_folder_is_named_without_the_path_to_it(language_model):
    folder = Path(language_model.folder)
    text = steps.methods_text(steps.Embed(folder)(reviews()[:20]))
    assert f"“{folder.name}”" in text
    assert folder.parent.name not in text
    assert text.index("was segmented") < text.index("was embedded")
