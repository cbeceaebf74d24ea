import os
import pickle
import re
import sys
from pathlib import Path

import pandas as pd
import pytest
from AnyQt.QtGui import QImage
from hypothesis import given, settings
from hypothesis import strategies as st
from Orange.widgets.visualize.owscatterplot import OWScatterPlot

from orangecontrib.zhtext.bundled import DEFAULT_FLOW
from orangecontrib.zhtext.command import results
from orangecontrib.zhtext.command.loading import CANVAS_CHECKS_PICKLES
from orangecontrib.zhtext.command.main import main
from orangecontrib.zhtext.command.workflow import Workflow
from orangecontrib.zhtext.core.runtime import compiled_code
from orangecontrib.zhtext.steps import SAMPLE
from tests.support.flows import write_workflow
from tests.support.full_disk import full_disk
from tests.support.processes import ZHTEXT, run_python

LOAD = "orangecontrib.zhtext.widgets.owloadtexts.OWLoadTexts"
NUMBERS = "orangecontrib.zhtext.widgets.owtexttonumbers.OWTextToNumbers"
TOKENIZER = "orangecontrib.zhtext.widgets.owtokenizer.OWTokenizer"
TFIDF = "orangecontrib.zhtext.widgets.owtfidf.OWTfIdf"
FILTER = "orangecontrib.zhtext.widgets.owfeaturefilter.OWFeatureFilter"
MAP = "orangecontrib.zhtext.widgets.owdocumentmap.OWDocumentMap"
FILE = "Orange.widgets.data.owfile.OWFile"
UNIQUE = "Orange.widgets.data.owunique.OWUnique"
SCRIPT = "Orange.widgets.data.owpythonscript.OWPythonScript"


def write_flow(folder, *nodes):
    links = [(number, "Data", number + 1, "Data") for number in range(len(nodes) - 1)]
    return write_workflow(folder / "flow.ows", nodes, links)


def script_node(code):
    return SCRIPT, "Script", {"scriptText": code, "__version__": 2}


@pytest.fixture
def run(tmp_path, capsys):
    def run(flow, *options):
        status = main(["run", str(flow), "--out", str(tmp_path / "out"), *map(str, options)])
        return status, capsys.readouterr().err

    return run


@pytest.fixture
def documents(tmp_path):
    path = tmp_path / "评论.csv"
    path.write_text("正文,阅读量\n图书馆周末开放,1.2万\n食堂今天关门,800\n", encoding="gbk")
    return path


def test_the_first_lab_writes_tables_plots_and_a_page(run, tmp_path):
    status, messages = run(DEFAULT_FLOW)
    assert status == 0, messages
    out = tmp_path / "out"
    points = pd.read_csv(out / "06-dimensionality-reduction-data.csv")
    assert points["标题"].equals(pd.read_csv(out / "01-load-texts-data.csv")["标题"])
    assert points["标题"].dropna()[0] in (out / "07-document-map.html").read_text(encoding="utf-8")
    for name in ("07-document-map.png", "08-explained-variance.png"):
        plot = QImage(str(out / name))
        assert plot.width() == 1653  # 14 cm at 300 dpi
        assert len({plot.pixel(x, y) for x in range(0, 1653, 7) for y in range(999)}) > 20


def test_figures_take_a_format_a_width_and_grey(run, tmp_path):
    flow = write_flow(
        tmp_path,
        (LOAD, "Load", {}),
        (TOKENIZER, "Cut", {}),
        (TFIDF, "Matrix", {}),
        (FILTER, "Filter", {"method": "chi2", "ending": "k"}),
    )
    assert run(flow, "--data", SAMPLE, "--format", "SVG", "--width", 7.62, "--grey")[0] == 0
    for name in "importance", "distribution", "correlations":
        svg = (tmp_path / f"out/04-filter-{name}.svg").read_text("utf-8")
        assert 'width="216pt"' in svg
        assert all(c == 3 * c[:2] for c in re.findall(r"(?:fill|stroke): #(\w{6})", svg))
    with pytest.raises(SystemExit, match="2"):
        run(flow, "--width", "14cm")


def test_widgets_saved_with_auto_apply_off_are_run(run, tmp_path, documents):
    flow = write_flow(
        tmp_path,
        (LOAD, "../same", {"path": documents.name, "auto_apply": False}),
        (UNIQUE, "Unique", {"autocommit": False}),
        (NUMBERS, "../same", {"auto_apply": False}),
    )
    assert run(flow)[0] == 0
    assert list(pd.read_csv(tmp_path / "out/03-same-data.csv")["阅读量"]) == [12000, 800]
    assert (tmp_path / "out/01-same-data.csv").exists()


def test_a_script_can_change_a_widget_and_wait_again(tmp_path, documents):
    flow = write_flow(tmp_path, (LOAD, "Load", {"path": ""}), (NUMBERS, "Numbers", {}))
    with Workflow(flow, documents=documents) as workflow:
        workflow.wait()
        loaded = workflow.outputs("Load")["Data"]
        assert len(workflow.outputs("Numbers")["Data"]) == 2
        workflow.widget("Load").Outputs.data.send(loaded[:1])
        workflow.wait()
        assert len(workflow.outputs("Numbers")["Data"]) == 1


def test_a_large_term_matrix_is_written_without_its_zeros(run, tmp_path, monkeypatch):
    monkeypatch.setattr(results, "MOST_SPARSE_CELLS", 1000)
    flow = write_flow(tmp_path, (LOAD, "a", {"path": ""}), (TOKENIZER, "b", {}), (TFIDF, "c", {}))
    assert run(flow)[0] == 0
    cells = pd.read_csv(tmp_path / "out/03-c-data-nonzero.csv")
    assert set(cells) == {"term", "document", "weight"}
    assert cells["weight"].min() > 0


@pytest.mark.parametrize("extension", ["csv", "png", "html"])
def test_a_full_disk_fails_the_run_and_spares_the_old_files(run, tmp_path, extension):
    nodes = [(FILE, "Iris", {}), (MAP, "map", {})]
    flow = write_flow(tmp_path, *nodes)
    assert run(flow)[0] == 0
    before = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    with full_disk(extension):
        status, messages = run(flow)
    assert status == 1 and re.search(f"{extension}.*No space left", messages)
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before


def test_a_widgets_error_is_the_commands(run, tmp_path):
    status, messages = run(write_flow(tmp_path, (LOAD, "我的数据", {"path": "gone.csv"})))
    assert status == 1
    assert re.search("我的数据: .*gone.csv", messages)
    assert list((tmp_path / "out").iterdir()) == []


@pytest.mark.parametrize("nodes", [[], [(MAP, "Unlinked", {})]])
def test_a_workflow_with_nothing_to_do_ends(run, tmp_path, nodes):
    assert run(write_flow(tmp_path, *nodes))[0] == 0
    assert list((tmp_path / "out").iterdir()) == []


def test_data_needs_one_load_texts(run, tmp_path, documents):
    status, messages = run(write_flow(tmp_path), "--data", documents)
    assert status == 1 and "exactly one Load Texts" in messages


def test_a_missing_widget_is_named(run, tmp_path):
    status, messages = run(write_flow(tmp_path, ("orangecontrib.other.OWOther", "Other", {})))
    assert status == 1 and "orangecontrib.other.OWOther" in messages


def test_a_file_that_is_no_workflow_is_refused(run, documents):
    status, messages = run(documents)
    assert status == 1 and "评论.csv is not an Orange workflow" in messages


def test_an_unsafe_pickle_is_loaded_only_on_trust(run, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "unpickled"),)

    flow = write_flow(tmp_path, (NUMBERS, "Numbers", pickle.dumps({"unused": MakesFolder()})))
    status, messages = run(flow)
    cause = "mkdir" if CANVAS_CHECKS_PICKLES else "cannot check"
    assert status == 1 and re.search(f"Numbers: .*{cause}.*--trust", messages)
    assert not (tmp_path / "unpickled").exists()
    assert run(flow, "--trust")[0] == 0
    assert (tmp_path / "unpickled").exists()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("from AnyQt.QtWidgets import QMessageBox\nQMessageBox().exec()", "waits for an answer"),
        ("from AnyQt.QtCore import QTimer\nQTimer.singleShot(0, lambda: 1 / 0)", "ZeroDivision"),
    ],
)
def test_a_question_or_a_crash_ends_the_run(run, tmp_path, code, message):
    status, messages = run(write_flow(tmp_path, (LOAD, "Load", {"path": ""}), script_node(code)))
    assert status == 1 and message in messages


def test_a_crash_while_painting_fails_the_run(run, tmp_path, monkeypatch):
    monkeypatch.setattr(OWScatterPlot, "showEvent", lambda *_: 1 / 0, raising=False)
    plot = f"{OWScatterPlot.__module__}.OWScatterPlot"
    status, messages = run(write_flow(tmp_path, (FILE, "Iris", {}), (plot, "Plot", {})))
    assert status == 1 and "ZeroDivision" in messages


def test_a_stuck_widget_runs_out_of_time(tmp_path):
    flow = write_flow(tmp_path, (LOAD, "Load", {"path": ""}), script_node("while True: pass"))
    finished = run_python(*ZHTEXT, "run", flow, "--out", tmp_path, "--timeout=0.05", home=tmp_path)
    assert finished.returncode == 1 and "--timeout" in finished.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.csv"], "no such file or folder: gone.csv"),
        (["run", str(DEFAULT_FLOW), "--out", "out", "--timeout", "nan"], "minutes above zero"),
    ],
)
def test_wrong_arguments_are_explained(capsys, arguments, message):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert message in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_without_a_display_the_canvas_points_to_run(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main([]) == 1
    assert "zhtext run" in capsys.readouterr().err


def test_prepare_leaves_umaps_code_in_the_cache(tmp_path):
    finished = run_python("-m", "orangecontrib.zhtext.command", "prepare", home=tmp_path)
    assert finished.returncode == 0, finished.stderr
    cache = Path(os.environ[compiled_code.VARIABLE])
    assert f'UMAP is ready. Its compiled code is in "{cache}"' in finished.stdout
    assert list(cache.glob("umap_*/*.nbc"))


@settings(derandomize=True)
@given(st.text(max_size=300))
def test_any_title_gives_a_plain_file_name(title):
    stem = results.file_stem(7, title)
    assert re.fullmatch(r"07(-\w+)*", stem)
    assert len(stem.encode()) < 200


def test_a_workflow_saved_from_the_canvas_gives_the_same_result(tmp_path):
    """With stock widgets added; the File widget's pickle is trusted only where it was saved."""
    shown = run_python("-m", "tests.support.canvas_session", tmp_path, home=tmp_path / "author")
    assert shown.stdout.strip() == "path='' dialog=None connections=0", shown.stderr

    arguments = (*ZHTEXT, "run", tmp_path / "saved.ows", "--out", tmp_path / "out")
    trust = () if CANVAS_CHECKS_PICKLES else ("--trust",)
    finished = run_python(*arguments, *trust, home=tmp_path / "author")
    assert finished.returncode == 0, finished.stderr
    written = tmp_path / "out/06-dimensionality-reduction-data.csv"
    assert written.read_bytes() == (tmp_path / "canvas.csv").read_bytes()
    assert len(pd.read_csv(written)) == 60
    assert (tmp_path / "out/13-scatter-plot.png").exists()

    refused = run_python(*arguments, home=tmp_path / "reader")
    assert refused.returncode == 1 and "File: its settings hold" in refused.stderr
