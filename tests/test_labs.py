"""The labs run cleanly, and their handouts tell the truth in both languages."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from babel.messages.pofile import read_po

from orangecontrib.zhtext import bundled
from orangecontrib.zhtext.command.workflow import Workflow
from tests.support.lab_figures import FIGURES
from tests.support.processes import run_python
from tests.support.saved_settings import default_settings, our_nodes

LABS = [Path(lab) for lab in bundled.labs()]
CATALOGUE = Path(bundled.__file__).parent / "locale" / "zh_CN.po"
FIGURE = re.compile(r"`.+`|≈?[\d,.]+%?")

each_lab = pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.stem)


def handouts(lab):
    return lab.with_suffix(".md"), lab.with_suffix(".zh.md")


def in_bold(handout):
    """The figures, and the names of controls."""
    found = re.findall(r"\*\*(.+?)\*\*", " ".join(handout.read_text(encoding="utf-8").split()))
    figures = [text for text in found if FIGURE.fullmatch(text)]
    return figures, [text for text in found if text not in figures]


def agrees(printed, value):
    if printed.startswith("`"):
        return printed.strip("`").split(", ") == list(value)
    digits = printed.strip("≈%").replace(",", "")
    unit = 0.01 if printed.endswith("%") else 1
    number = float(digits) * unit
    if printed.startswith("≈"):
        tolerance = 0.05 * number if number > 1 else min(0.04, number / 4)
    else:
        tolerance = unit * 10 ** -len(digits.partition(".")[2]) / 2
    return abs(value - number) <= tolerance


@pytest.mark.parametrize(
    ("printed", "right", "wrong"),
    [
        ("1,797", 1797, 1796),
        ("0.220", 0.2197, 0.2194),
        ("97.8%", 0.9777, 0.977),
        ("≈270", 262, 250),
        ("≈5%", 0.046, 0.03),
        ("≈0.96", 0.93, 0.9),
        ("`甲, 乙`", ["甲", "乙"], ["乙", "甲"]),
    ],
)
def test_a_figure_is_held_to_its_printed_precision(printed, right, wrong):
    assert agrees(printed, right)
    assert not agrees(printed, wrong)


@each_lab
@pytest.mark.filterwarnings("ignore::FutureWarning:sklearn")
def test_a_lab_runs_cleanly_and_gives_the_figures_of_its_handouts(lab):
    with Workflow(lab) as workflow:
        workflow.wait()
        # A dozen short chapters prove no link, and the network rightly says so.
        assert [said for said in workflow.messages("Warning") if "Dashed" not in said] == []
        for node in workflow.scheme.nodes:
            if node.description.name == "Data Table":
                assert len(workflow.outputs(node)["Data"]) > 0, node.title
        measured = list(FIGURES[lab.stem](workflow))
    for handout in handouts(lab):
        pairs = zip(in_bold(handout)[0], measured, strict=True)
        assert [pair for pair in pairs if not agrees(*pair)] == [], handout.name


@each_lab
def test_both_handouts_name_controls_as_the_interface_does(lab):
    with CATALOGUE.open("rb") as file:
        chinese = {message.id: message.string for message in read_po(file)}
    in_english, in_chinese = (in_bold(handout)[1] for handout in handouts(lab))
    assert sorted(chinese[name] for name in in_english) == sorted(in_chinese)


@each_lab
def test_a_lab_holds_no_pickle_and_leaves_no_setting_to_the_users_last_value(lab):
    stored = ElementTree.parse(lab).iter("properties")
    assert {entry.get("format") for entry in stored} == {"literal"}
    for title, widget_class, settings in our_nodes(lab):
        # The findings are written in the user's language.
        remembered = default_settings(widget_class, remembered_only=True).keys() - {"language"}
        assert remembered <= set(settings) and "language" not in settings, title


def test_the_first_lab_has_the_settings_of_a_flow_built_by_hand():
    for title, widget_class, settings in our_nodes(bundled.DEFAULT_FLOW):
        defaults = default_settings(widget_class)
        assert defaults | settings == defaults, title


def test_oranges_own_runner_ends_a_lab_that_reads_a_file(tmp_path):
    finished = run_python("-m", "Orange.canvas.run", LABS[1], home=tmp_path)
    assert finished.returncode == 0, finished.stderr


def test_the_index_links_every_lab_and_handout():
    index = (bundled.TUTORIALS / "README.md").read_text(encoding="utf-8")
    assert [lab.stem for lab in LABS] == list(FIGURES)
    for lab in LABS:
        assert all(f"({path.name})" in index for path in (lab, *handouts(lab)))
