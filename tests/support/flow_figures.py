"""For each ready flow, what its handouts print in bold, measured in the same order."""

import numpy as np

from orangecontrib.zhtext.bundled import TUTORIALS

CAST = "小满\n外公\n阿川\n桂婶\n周主任"


def labels(lab, title, column):
    return np.array([str(row[column]) for row in lab.outputs(title)["Data"]])


def shares(lab, title):
    """By the group and the series."""
    rows = lab.outputs(title)["Trends"]
    return {(str(row["group"]), str(row["series"])): float(row["share"]) for row in rows}


def sections(lab):
    return set(lab.widget("Save Findings").result_.written)


def customer_reviews(lab):
    polarity, theme = (labels(lab, "Themes", name) for name in ("polarity", "Theme"))
    yield from (len(polarity), (polarity == "?").sum())
    yield np.mean(polarity[polarity != "?"] == "negative")
    assert "positive" in polarity[labels(lab, "Themes", "评分") == "2"]
    words = lab.outputs("Complaints")["Keywords"]
    yield words.get_column("word")[words.get_column("group") == "negative"]
    themes = lab.widget("Themes").result_.themed.themes
    assert "噪音" in themes[0].name
    yield from (len(themes), np.mean(polarity[theme == themes[0].name] == "negative"))
    yield shares(lab, "Over Time")["2024 Q3", "negative"]
    yield lab.outputs("Over Time")["Tests"].get_column("p")[0]
    assert {group for group, _theme in shares(lab, "Themes by Rating")} == set("12345")
    assert sections(lab) >= {"themes", "map", "keywords", "sentiment", "trends"}


def an_open_question(lab):
    answers = lab.widget("Load Texts").result_
    yield from (len(answers.table), answers.counts["blank_non_answers"])
    assert lab.outputs("Codes by Group")["Trends"] is None
    coding = lab.widget("Code Texts")
    coding.codebook = (TUTORIALS / "data" / "canteen-codebook.txt").read_text(encoding="utf-8")
    coding.commit.now()
    lab.wait()
    codes = lab.outputs("Code Texts")["Codes"]
    yield from (len(codes) - 1, codes.get_column("documents")[-1])
    share = dict(zip(codes.get_column("code"), codes.get_column("share"), strict=True))
    yield from (share["价格"], share["排队"])
    yield from (shares(lab, "Codes by Group")[who, "营业时间"] for who in ("研究生", "本科生"))
    assert sections(lab) >= {"codes", "trends"}


def a_literature_export(lab):
    years, theme = labels(lab, "Themes", "year").astype(float), labels(lab, "Themes", "Theme")
    yield from (len(years), years.min(), years.max(), len(set(theme)))
    network = lab.outputs("Keyword Network")
    most = np.argsort(-network["Words"].get_column("documents"), kind="stable")[:2]
    yield network["Words"].get_column("word")[most]
    yield from (len(network["Links"]), network["Links"].get_column("beyond chance").sum())
    (name,) = (name for name in set(theme) if "人工智能" in name)
    yield shares(lab, "Themes by Year")["2024", name]
    assert sections(lab) >= {"themes", "network", "trends"}


def a_long_text(lab):
    network, trends = lab.widget("Word Network"), lab.widget("Trends")
    network.own_words = trends.words = CAST
    network.options.source.choose("own")
    trends.commit.now()
    lab.wait()
    group = labels(lab, "Style Map", "Cluster")
    yield from (len(group), sorted(lab.outputs("Word Network")["Links"].metas[0]))
    yield sum(share > 0 for (_part, name), share in shares(lab, "Trends").items() if name == "阿川")
    matrix, is_first = lab.outputs("Their Shares")["Data"], group == group[0]
    assert is_first[: is_first.sum()].all()
    yield from (len(matrix.domain.attributes), is_first.sum())
    yield from (matrix.get_column("了")[rows].mean() for rows in (is_first, ~is_first))
    assert len(shares(lab, "Style in Order")) == 2 * len(group)
    assert sections(lab) >= {"map", "keywords", "network", "trends"}
