"""The ready flows, on files that are not their labs'."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from AnyQt.QtWidgets import QFileDialog

from orangecontrib.zhtext import bundled
from orangecontrib.zhtext.bundled import FLOWS, TUTORIALS
from orangecontrib.zhtext.command.choice import glance_at
from orangecontrib.zhtext.command.flows import fit_parts, in_language
from orangecontrib.zhtext.command.main import _choose_flow, main
from orangecontrib.zhtext.command.workflow import Workflow

DATA = TUTORIALS / "data"
STORY = (DATA / "ferry-story.txt").read_text(encoding="utf-8")
PROSE = re.sub("第.{1,2}章 .*\n", "", STORY)


@pytest.mark.parametrize("lab", bundled.labs(), ids=lambda lab: Path(lab).stem)
def test_every_note_is_in_both_languages(lab):
    root = ElementTree.parse(lab).getroot()
    for text in [root.get("title"), *(note.text for note in root.iter("text"))]:
        for paragraph in text.split("\n\n"):
            english, chinese = in_language(paragraph, "en"), in_language(paragraph, "zh")
            assert re.search("[a-z]", english) and re.search("[一-鿿]", chinese), paragraph
            assert english != chinese


def test_a_notes_number_or_heading_mark_serves_both_languages():
    assert in_language("## Map\u3000地图\n\n② Read 的.\n阅读。", "zh") == "## 地图\n\n② 阅读。"
    assert in_language("② Read 的.\n阅读。", "en") == "② Read 的."
    assert in_language("PCA", "zh") == "PCA"


@pytest.mark.parametrize("flow", FLOWS)
def test_a_flow_fits_beside_the_toolbox_of_a_laptop(flow):
    root = ElementTree.parse(FLOWS[flow]).getroot()
    for node in root.iter("node"):
        x, y = map(float, node.get("position").strip("()").split(","))
        assert x <= 960 and y <= 540, node.get("title")


def test_the_terminal_names_the_flow_and_the_others(capsys):
    assert _choose_flow(DATA / "canteen-survey.csv", None) == "survey"
    said = capsys.readouterr().out
    assert "An open survey question" in said
    assert re.findall(r"--flow (\w+)", said) == ["reviews", "literature", "long", "map"]
    assert _choose_flow(DATA / "canteen-survey.csv", "long") == "long"
    assert _choose_flow(None, None) == "map"


def test_a_saved_workflow_takes_no_flow(capsys):
    assert main([str(FLOWS["map"]), "--flow", "long"]) == 1
    assert "Leave out --flow" in capsys.readouterr().err


def test_bare_reviews_need_no_dates_or_ratings_and_no_old_name_is_saved(tmp_path, monkeypatch):
    texts = pd.read_csv(DATA / "hotel-reviews.csv")["评价内容"][:120]
    (tmp_path / "a.txt").write_text("\n".join(texts), encoding="utf-8")
    asked = []
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: asked.append(dialog))
    with Workflow(FLOWS["reviews"], tmp_path / "a.txt") as flow:
        flow.widget("Dimensionality Reduction").method = "pca"
        flow.wait()
        assert "Over Time: The data has no dates or years to compare." in flow.messages(
            "Information"
        )
        assert flow.messages("Warning") == []
        saving = flow.widget("Save Findings")
        assert {"themes", "keywords", "sentiment", "trends"} <= set(saving.result_.written)
        saving.save_buttons[".docx"].click()
        flow.widget("Themes").editor.table.item(0, 0).setText("新名字")
        saving.save_buttons[".docx"].click()
        assert len(asked) == 1 and saving.Warning.not_yet.is_shown()


@pytest.mark.parametrize("is_series", [False, True], ids=["no headings", "reports"])
def test_what_is_not_a_book_is_split_by_length(is_series, tmp_path):
    for year in range(2021, 2024) if is_series else [2021]:
        (tmp_path / f"{year}.md").write_text(PROSE[year % 3 * 300 :], encoding="utf-8")
    file = tmp_path if is_series else tmp_path / "2021.md"
    flow = Workflow(FLOWS["long"], file)
    fit_parts(flow.scheme, glance_at(file))
    with flow:
        flow.widget("Trends").words = "小满"
        flow.wait()
        assert len(flow.outputs("Style Map")["Data"]) > 5
        assert flow.widget("Trends").by_combo.currentText() == ("year" if is_series else "position")
