import pandas as pd
import pytest

from orangecontrib.zhtext.bundled import FLOWS, TUTORIALS
from orangecontrib.zhtext.command import choice
from orangecontrib.zhtext.command.choice import TITLES, glance_at
from orangecontrib.zhtext.steps.load_texts import SAMPLE

DATA = TUTORIALS / "data"
STORY = (DATA / "ferry-story.txt").read_text(encoding="utf-8")


def sentences(count, times=1):
    return [f"房间{chr(0x4E00 + number)}很干净，离地铁也近。" * times for number in range(count)]


def test_every_flow_has_a_title():
    assert list(TITLES) == list(FLOWS)


@pytest.mark.parametrize(
    ("file", "flow"),
    [
        (DATA / "hotel-reviews.csv", "reviews"),
        (DATA / "canteen-survey.csv", "survey"),
        (DATA / "education-papers.txt", "literature"),
        (DATA / "ferry-story.txt", "long"),
        (SAMPLE, "map"),
        (DATA / "iris.csv", "map"),
    ],
)
def test_each_labs_data_gets_its_flow(file, flow):
    assert glance_at(file).flow == flow


@pytest.mark.parametrize(
    ("columns", "flow"),
    [
        ({"text": sentences(100)}, "survey"),
        ({"text": sentences(400)}, "reviews"),
        ({"text": sentences(400), "label": "酒店"}, "reviews"),
        ({"text": sentences(400), "label": ["甲", "乙"] * 200}, "map"),
        ({"text": sentences(40), "label": ["甲", "乙"] * 20, "stars": [1, 5] * 20}, "reviews"),
        ({"评论内容": sentences(40)}, "reviews"),
        ({"您的建议": sentences(400), "评分": [1, 5] * 200}, "survey"),
        ({"text": sentences(400, 30)}, "map"),
        ({"text": sentences(12, 200), "year": range(2010, 2022)}, "long"),
        ({"摘要": sentences(40, 9), "关键词": [f"旅游;{n}号" for n in range(40)]}, "literature"),
        ({"微博正文": sentences(400), "关键词": "旅游"}, "reviews"),
    ],
)
def test_a_table_is_told_by_its_columns_lengths_and_rows(columns, flow, tmp_path):
    pd.DataFrame(columns).to_csv(tmp_path / "a.csv", index=False)
    assert glance_at(tmp_path / "a.csv").flow == flow


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_a_large_file_is_judged_by_its_opening_and_its_size(encoding, tmp_path, monkeypatch):
    monkeypatch.setattr(choice, "_SAMPLED_BYTES", 3000)
    pd.DataFrame({"text": sentences(1000)}).to_csv(
        tmp_path / "a.csv", index=False, encoding=encoding
    )
    glance = glance_at(tmp_path / "a.csv")
    assert len(glance.texts) < 200
    assert (glance.flow, glance.documents) == ("reviews", pytest.approx(1000, rel=0.05))


@pytest.mark.parametrize(
    ("text", "flow"),
    [
        (STORY, "long"),
        ("一条很短的消息。", "map"),
        ((DATA / "education-papers.txt").read_text(encoding="utf-8"), "literature"),
    ],
    ids=["reports", "notes", "exports"],
)
def test_a_folder_is_told_by_some_of_its_files(text, flow, tmp_path):
    for year in range(2020, 2025):
        (tmp_path / f"{year}.txt").write_text(text, encoding="utf-8")
    assert glance_at(tmp_path).flow == flow


def test_what_cannot_be_read_is_left_for_load_texts_to_explain(tmp_path):
    assert glance_at(tmp_path).flow == "map"
    for name, content in {"a.xlsx": b"PK\x03\x04", "b.csv": b"", "c.caj": b"CAJ"}.items():
        (tmp_path / name).write_bytes(content)
        assert glance_at(tmp_path / name).flow == "map"
