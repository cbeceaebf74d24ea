import pickle
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.data import Domain, StringVariable, Table
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import jaccard

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.tokenizing.word_lists import parse_names
from orangecontrib.zhtext.steps.word_links import WordNetwork
from tests.support.network_data import CAST, TOPICS, ready_cut, story, topic_texts
from tests.support.tables import text_table
from tests.support.word_data import hotel_reviews

pytestmark = pytest.mark.filterwarnings("ignore:Dashed links")

SENTENCES = st.lists(st.sampled_from([*TOPICS[0], "bus"]), min_size=1, max_size=6).map(" ".join)
TEXTS = st.lists(st.lists(SENTENCES, max_size=3).map("。".join), max_size=7)


def frame(table):
    columns = table.domain.metas + table.domain.attributes
    return pd.DataFrame({column.name: table.get_column(column) for column in columns})


def by_pair(table, column):
    return dict(zip(map(frozenset, table.metas), table.get_column(column), strict=True))


def units_of(text, within):
    words = text.replace("。", " ").split()
    if within == "window":
        return [words[start : start + 3] for start in range(max(len(words) - 2, 1))]
    return [words] if within == "document" else [part.split() for part in text.split("。")]


@pytest.fixture(scope="module")
def topics():
    return WordNetwork().run(ready_cut(topic_texts()))


@pytest.mark.parametrize("within", ["document", "sentence", "window"])
@settings(derandomize=True, deadline=None, max_examples=15)
@given(TEXTS)
def test_counts_strengths_and_passages_agree_with_pandas_and_scipy(within, texts):
    texts = [*texts, "rice soup"]
    units = [(row, unit) for row, text in enumerate(texts) for unit in units_of(text, within)]
    held = pd.DataFrame([dict.fromkeys(unit, 1) for _row, unit in units]).notna()
    rows = pd.Series([row for row, _unit in units])
    both = {frozenset(pair): held[list(pair)].all(axis=1) for pair in combinations(held, 2)}
    both = {pair: met for pair, met in both.items() if met.any()}
    counted, jaccards, npmis = (
        WordNetwork(within=within, window=3, measure=measure, least=1).run(ready_cut(texts))
        for measure in ("count", "jaccard", "npmi")
    )
    assert by_pair(counted.table, "strength") == {pair: met.sum() for pair, met in both.items()}
    assert by_pair(counted.table, "documents") == {p: rows[m].nunique() for p, m in both.items()}
    assert by_pair(jaccards.table, "strength") == pytest.approx(
        {pair: 1 - jaccard(*held[list(pair)].to_numpy().T) for pair in both}
    )
    for pair, met in both.items():
        chance, share = held[list(pair)].mean().prod(), met.mean()
        npmi = 1 if share == 1 else np.log(chance) / np.log(share) - 1
        assert by_pair(npmis.table, "strength").get(pair, 0) == pytest.approx(
            max(npmi, 0), abs=1e-9
        )
        assert set(counted.mentions.meeting(list(pair), counted.units).row) == set(rows[met])


def test_centralities_agree_with_networkx_and_scipy():
    links = steps.word_network(ready_cut(topic_texts(60)), least=6)
    words = frame(steps.network_words(links)).set_index("word")
    graph = nx.from_pandas_edgelist(frame(links), "word 1", "word 2", "strength")
    graph.add_nodes_from(words.index)
    assert words.degree.to_dict() == dict(graph.degree)
    assert words.betweenness.to_dict() == pytest.approx(nx.betweenness_centrality(graph))
    assert words.betweenness.max() > 0
    ranks = nx.pagerank(graph, weight="strength", tol=1e-10, max_iter=999)
    assert words.pagerank.to_dict() == pytest.approx(ranks, abs=1e-6)
    weights = nx.to_numpy_array(graph, list(words.index), weight="strength")
    np.testing.assert_allclose(words["weighted degree"], weights.sum(axis=1))
    paths = np.nan_to_num(shortest_path(weights, unweighted=True), posinf=0)
    closeness = (paths > 0).sum(1) ** 2 / paths.sum(1).clip(1) / (len(words) - 1)
    np.testing.assert_allclose(words.closeness, closeness)


def test_topics_come_out_as_communities_with_the_strongest_link_first(topics):
    words = frame(topics.words)
    communities = words.groupby("community").word.agg(set).tolist()
    assert all(set(topic) in communities for topic in TOPICS)
    assert frame(topics.table).strength.is_monotonic_decreasing
    assert topics.table.get_column("beyond chance").all()
    assert (topics.within, topics.remarks.warnings) == ("document", [])


@pytest.mark.parametrize("within", ["document", "sentence", "window"])
def test_shuffled_words_have_no_links_though_lengths_are_uneven(within):
    texts = [text.replace("。", " 。 ").split() for text in topic_texts(1500)]
    pool = iter(np.random.default_rng(0).permutation([w for t in texts for w in t if w != "。"]))
    texts = [" ".join(word if word == "。" else next(pool) for word in text) for text in texts]
    with pytest.warns(UserWarning, match="No two words meet"):
        links = steps.word_network(ready_cut(texts), within=within)
    assert len(links) == 0
    assert steps.network_figure(links) is None


def test_few_documents_get_dashed_links_and_no_communities_unless_asked():
    data = ready_cut(topic_texts(20))
    result = WordNetwork().run(data)
    assert len(result.table) and not result.network.beyond_chance.any()
    assert "chance could explain" in result.remarks.warnings[0]
    assert np.isnan(result.words.get_column("community")).all()
    assert WordNetwork(chance="keep").run(data).network.community.max() > 0
    assert len(WordNetwork(chance="leave out").run(data).table) == 0


def test_long_documents_are_taken_by_the_sentence():
    texts = topic_texts()
    result = WordNetwork().run(ready_cut(["".join(texts[start::12]) for start in range(12)]))
    assert result.within == "sentence"
    assert result.table.get_column("documents").max() == 4
    assert result.table.get_column("together").max() > 12


def test_the_order_of_the_rows_changes_nothing(topics):
    other = WordNetwork().run(ready_cut(topic_texts()[::-1]))
    pd.testing.assert_frame_equal(frame(other.table), frame(topics.table), check_exact=True)
    pd.testing.assert_frame_equal(frame(other.words), frame(topics.words), check_exact=True)
    np.testing.assert_array_equal(other.network.places, topics.network.places)


def test_drawing_fewer_links_changes_no_table(topics):
    other = WordNetwork(drawn=1).run(topics.mentions.documents.data)
    assert len(other.network.drawn) < len(topics.network.drawn)
    pd.testing.assert_frame_equal(frame(other.words), frame(topics.words))


def test_the_words_are_those_of_most_documents_but_for_those_left_out():
    data = ready_cut(["spam " * 99, "rice soup tea", "rice soup tea", "rice soup", "rice the the"])
    assert WordNetwork(2).run(data).network.words == ["rice", "soup"]
    assert WordNetwork(2, without="RICE, bus").run(data).network.words == ["soup", "tea"]


def test_a_denied_word_is_another_word_and_counts_as_in_keywords():
    data = hotel_reviews()
    links = by_pair(steps.word_network(data), "documents")
    assert links[frozenset(["客房", "不整洁"])] == links[frozenset(["客房", "整洁"])] == 4
    assert not any("客房整洁" in pair for pair in links)
    square = frame(
        steps.co_occurrence(data[:8].transform(Domain([], [], data.domain.metas)), top=99)
    )
    assert square.set_index("word").loc["枕头", "不值得"] == links[frozenset(["枕头", "不值得"])]
    plain = by_pair(steps.word_network(data, negation=False), "documents")
    assert plain[frozenset(["枕头", "值得"])] == 8


@pytest.mark.parametrize(("within", "lovers"), [("sentence", 2), ("paragraph", 3)])
def test_characters_are_found_under_all_their_names(within, lovers):
    result = WordNetwork(words=[*CAST, "晴雯"], within=within).run(story())
    counts = frame(result.words).set_index("word")["count"].to_dict()
    assert counts == {"宝玉": 3, "黛玉": 3, "宝钗": 2, "凤姐": 2, "平儿": 2, "甄宝玉": 1}
    links = by_pair(result.table, "documents")
    assert (links[frozenset(["宝玉", "黛玉"])], links[frozenset(["凤姐", "平儿"])]) == (lovers, 2)
    assert frozenset(["宝玉", "凤姐"]) not in links
    assert result.remarks.warnings[0] == "Not found in the documents: 晴雯"
    names = {"宝玉": ["宝二爷"], "黛玉": "林妹妹"}
    assert steps.word_network(story(), words=names, within=within).X[0, 0] == lovers


@pytest.mark.parametrize(
    "line",
    [
        *(gap.join(["宝玉", "宝二爷", "Bao Yu"]) for gap in (" ", "，", "、", ";", "\t", "\u3000")),
        '"宝玉","宝二爷","Bao Yu",,',
        "宝玉：宝二爷, Bao Yu",
        "宝玉 = 宝二爷, Bao Yu",
        "宝二爷, Bao Yu = 宝玉",
    ],
)
def test_names_may_be_written_in_any_usual_way(line):
    names = {"宝玉": ["宝玉", "宝二爷", "Bao Yu"], "黛玉": ["黛玉"]}
    assert parse_names([line, " ", "黛玉 1375 nr"]) == names


def test_latin_names_may_stand_between_tabs():
    assert parse_names(["Tom\tTommy"]) == {"Tom": ["Tom", "Tommy"]}


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (lambda: story()[:0], {}, "no documents"),
        (lambda: text_table(["宝玉"]), {}, "no tokens"),
        (lambda: ready_cut(["", ""]), {}, "too few words"),
        (story, {"words": ["悟空", "八戒"]}, "None of your words"),
        (story, {"words": "宝玉 黛玉"}, "a line of its own"),
        (story, {"words": ["宝玉 二爷", "贾琏 二爺"]}, "“二爷” is a name of both 宝玉 and 贾琏"),
        (story, {"top": 201}, "top"),
    ],
)
def test_what_gives_no_network_is_explained(data, options, message):
    with pytest.raises(steps.ZhTextError, match=message):
        steps.word_network(data(), **options)


def test_one_word_found_gives_no_links():
    with pytest.warns(UserWarning, match="No two words meet|Not found"):
        assert len(steps.word_network(story(), words=["宝玉", "悟空"])) == 0


def test_the_links_alone_rebuild_the_figure_and_the_words(topics, tmp_path):
    links = pickle.loads(pickle.dumps(topics.table))
    figure = steps.network_figure(links[::-1])
    np.testing.assert_array_equal(figure.network.places, topics.network.places)
    assert figure.caption() == topics.figure().caption()
    assert "(documents: 600)" in figure.caption()
    pd.testing.assert_frame_equal(frame(steps.network_words(links)), frame(topics.words))
    assert steps.network_words(links[:3]).get_column("degree").sum() == 6
    links.save(str(tmp_path / "links.tab"))
    assert steps.network_figure(Table(str(tmp_path / "links.tab"))).caption() == figure.caption()
    with pytest.raises(steps.ZhTextError, match="not the Links table"):
        steps.network_words(topics.words)


def test_the_links_remember_their_steps():
    cut, linked = steps.history(steps.word_network(story(), words=CAST, measure="npmi"))
    assert (cut.step, linked.step, linked.after) == ("Tokenize", "WordNetwork", (cut.key,))
    assert (linked.options["measure"], linked.options["words"]) == ("npmi", CAST)


def test_gephi_gets_the_links_and_text_as_text(tmp_path):
    names = {'<b>"&': ["宝玉"], "黛\x01玉": ["黛玉"], "宝钗": []}
    links = steps.word_network(story(), words=names, least=1)
    steps.save_for_gephi(links, tmp_path / "网络.gexf")
    graph = nx.read_gexf(tmp_path / "网络.gexf", relabel=True)
    assert set(graph) == {'<b>"&', "黛\ufffd玉", "宝钗"}
    link = graph.edges['<b>"&', "宝钗"]
    assert (link["weight"], link["documents"]) == (pytest.approx(2 / 3), 2)
    assert graph.nodes["宝钗"]["degree"] == 2
    assert set(graph.nodes["宝钗"]["viz"]) == {"color", "position", "size"}


def with_keywords(name, cells):
    texts = ["这篇论文研究学生的学习"] * len(cells)
    domain = Domain([], metas=[StringVariable("text"), StringVariable(name)])
    return steps.Tokenize("text")(Table.from_list(domain, list(zip(texts, cells, strict=True))))


@pytest.mark.parametrize(
    ("name", "between"),
    [("keywords", "; "), ("Keyword-关键词", ";;"), ("关键词", "，"), ("关键词", " ")],
)
def test_the_authors_keywords_are_linked_whole(name, between):
    lists = [["在线学习", "MOOC"], ["Mooc", "在线学习", "辍学"], [], ["在线学习平台", "辍学"]]
    result = WordNetwork(keywords=True).run(with_keywords(name, list(map(between.join, lists))))
    assert sorted(result.table.metas[0]) == ["MOOC", "在线学习"]
    assert result.table.get_column("documents").tolist() == [2]
    assert "keywords that the authors listed" in steps.methods_text(result.table)


def test_a_keyword_may_have_spaces_and_be_left_out():
    data = with_keywords("keywords", ["deep learning; 教育; 研究"] * 2)
    links = steps.word_network(data, keywords=True, without="研究")
    assert [sorted(link) for link in links.metas] == [["deep learning", "教育"]]


def test_without_keywords_the_common_words_are_linked_and_the_methods_say_so():
    result = WordNetwork(keywords=True).run(with_keywords("other", ["甲; 乙"] * 2))
    assert "学生" in result.network.words
    assert "no column of keywords" in str(result.remarks.notes)
    assert "most frequent content words" in steps.methods_text(result.table)
