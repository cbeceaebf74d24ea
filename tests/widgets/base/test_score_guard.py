"""Random labels on the canvas: chance, or no score and a message."""

from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
from Orange.evaluation import CA

from orangecontrib.zhtext.command.workflow import Workflow
from orangecontrib.zhtext.steps import ZhTextError
from tests.support.flows import write_workflow

OURS, STOCK = "orangecontrib.zhtext.widgets.", "Orange.widgets."
CHANCE = 0.62
SELECTING = {"method": "chi2", "ending": "k", "k": 60, "__version__": 2}
WIDGETS = {
    "Load": (OURS + "owloadtexts.OWLoadTexts", {"path": "random.csv"}),
    "Cut": (OURS + "owtokenizer.OWTokenizer", {}),
    "Weigh": (OURS + "owtfidf.OWTfIdf", {}),
    "Filter": (OURS + "owfeaturefilter.OWFeatureFilter", SELECTING),
    "Reduce": (OURS + "owreduce.OWReduce", {"method": "svd", "n_components": 20}),
    "Variance": (OURS + "owexplainedvariance.OWExplainedVariance", {"kept": 3}),
    "Classify": (OURS + "owtextclassifier.OWTextClassifier", {}),
    "PCA": (STOCK + "unsupervised.owpca.OWPCA", {}),
    "Sample": (STOCK + "data.owdatasampler.OWDataSampler", {}),
    "Learner": (STOCK + "model.owlogisticregression.OWLogisticRegression", {"C_index": 8}),
    "Score": (STOCK + "evaluate.owtestandscore.OWTestAndScore", {}),
    "Confusion": (STOCK + "evaluate.owconfusionmatrix.OWConfusionMatrix", {}),
    "Predict": (STOCK + "evaluate.owpredictions.OWPredictions", {}),
}
LEARNER = ("Learner", "Learner", "Score", "Learner")

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning:sklearn")


def data(*titles):
    return [(titles[i], "Data", titles[i + 1], "Data") for i in range(len(titles) - 1)]


@pytest.fixture
def canvas(tmp_path):
    random = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in random.integers(600, size=25)) for _row in range(160)]
    frame = pd.DataFrame({"text": texts, "label": random.permutation(list("ab") * 80)})
    frame.to_csv(tmp_path / "random.csv", index=False)

    @contextmanager
    def canvas(*links, start=("Load", "Cut", "Weigh", "Filter"), **selecting):
        links = [*data(*start), *links]
        titles = dict.fromkeys(title for link in links for title in link[::2])
        widgets = WIDGETS | {"Filter": (WIDGETS["Filter"][0], SELECTING | selecting)}
        nodes = [(widgets[title][0], title, widgets[title][1]) for title in titles]
        with Workflow(write_workflow(tmp_path / "flow.ows", nodes, links)) as workflow:
            yield workflow

    return canvas


def accuracy(workflow, title="Score"):
    workflow.wait()
    return CA(workflow.outputs(title)["Evaluation Results"])[0]


def preprocessor_links(workflow):
    links = [link for link in workflow.scheme.links if link.sink_channel.name == "Preprocessor"]
    return {(link.source_node.title, link.sink_node.title): link for link in links}


def draw(workflow, source, output, sink, input_):
    source, sink = (next(n for n in workflow.scheme.nodes if n.title == t) for t in (source, sink))
    workflow.scheme.new_link(
        source, source.output_channel(output), sink, sink.input_channel(input_)
    )


@pytest.mark.parametrize("way", [["Filter"], ["Filter", "Reduce"], ["Filter", "Variance"]])
def test_the_missing_link_is_drawn_from_the_last_step(canvas, way):
    with canvas(*data(*way, "Score"), LEARNER) as workflow:
        assert accuracy(workflow) < CHANCE
        assert list(preprocessor_links(workflow)) == [(way[-1], "Score")]
        assert any("was linked to “Score”" in note for note in workflow.messages("Information"))


def test_a_teacher_can_show_the_leak(canvas):
    with canvas(*data("Filter", "Score"), LEARNER, allow_leak=True) as workflow:
        assert accuracy(workflow) > 0.7
        assert any("too good" in note for note in workflow.messages("Information"))


@pytest.mark.parametrize("sink", ["Score", "Learner"])
def test_the_documented_wirings_are_left_alone(canvas, sink):
    linked = ("Filter", "Preprocessor", sink, "Preprocessor")
    with canvas(*data("Filter", "Score"), LEARNER, linked) as workflow:
        assert accuracy(workflow) < CHANCE
        assert list(preprocessor_links(workflow)) == [("Filter", sink)]


def test_training_a_model_needs_no_link(canvas):
    predictor = ("Learner", "Model", "Predict", "Predictors")
    with canvas(*data("Filter", "Learner"), *data("Filter", "Predict"), predictor) as workflow:
        workflow.wait()
        assert len(workflow.outputs("Predict")["Predictions"]) == 160
        assert not preprocessor_links(workflow)


def test_rows_held_out_after_the_selection_get_chance(canvas):
    links = [
        *data("Filter", "Sample"),
        ("Sample", "Data Sample", "Learner", "Data"),
        ("Sample", "Remaining Data", "Predict", "Data"),
        ("Learner", "Model", "Predict", "Predictors"),
    ]
    with canvas(*links) as workflow:
        assert accuracy(workflow, "Predict") < CHANCE + 0.05
        assert list(preprocessor_links(workflow)) == [("Filter", "Learner")]


def test_a_learner_that_is_linked_later_is_seen(canvas):
    with canvas(*data("Filter", "Score"), *data("Filter", "Learner")) as workflow:
        workflow.wait()
        assert not preprocessor_links(workflow)
        draw(workflow, *LEARNER)
        assert accuracy(workflow) < CHANCE


def test_the_drawn_link_follows_a_step_that_is_put_between(canvas):
    with canvas(*data("Filter", "Score"), *data("Filter", "Reduce"), LEARNER) as workflow:
        workflow.wait()
        scheme = workflow.scheme
        scheme.remove_link(next(each for each in scheme.links if each.sink_node.title == "Score"))
        draw(workflow, "Reduce", "Data", "Score", "Data")
        assert accuracy(workflow) < CHANCE
        assert list(preprocessor_links(workflow)) == [("Reduce", "Score")]


@pytest.mark.parametrize("removed", [True, False], ids=["removed", "disabled"])
def test_without_the_link_the_data_is_held_back_until_it_is_drawn(canvas, removed):
    with canvas(*data("Filter", "Score"), LEARNER) as workflow:
        workflow.wait()
        link = preprocessor_links(workflow)["Filter", "Score"]
        workflow.scheme.remove_link(link) if removed else link.set_enabled(False)
        with pytest.raises(ZhTextError, match=r"held back.*“Filter” to the Preprocessor input"):
            workflow.wait()
        assert workflow.outputs("Score")["Evaluation Results"] is None
        workflow.scheme.add_link(link) if removed else link.set_enabled(True)
        assert accuracy(workflow) < CHANCE


@pytest.mark.parametrize("way", [["PCA", "Reduce"], ["PCA"]])
def test_oranges_pca_gets_no_score_and_is_named(canvas, way, monkeypatch):
    monkeypatch.setattr("Orange.data.Table.LOCKING", None)
    first, (_pca, _data, *onward), *rest = data("Filter", *way, "Score")
    links = [first, ("PCA", "Transformed Data", *onward), *rest, LEARNER]
    links.append(("Score", "Evaluation Results", "Confusion", "Evaluation Results"))
    with canvas(*links) as workflow, pytest.raises(ZhTextError, match=r"(?s)Score: .*PCA"):
        workflow.wait()


def test_an_ordinary_table_gets_no_score_and_is_told_the_wiring(canvas):
    links = [*data("Filter", "Score"), LEARNER]
    columns = {f"x{n}": np.random.default_rng(n).random(40) for n in range(80)}
    with canvas(*links, start=("Load", "Filter")) as workflow:
        path = workflow.widget("Load").location()
        pd.DataFrame(columns | {"label": list("ab") * 20}).to_csv(path, index=False)
        workflow.widget("Load").reload()
        with pytest.raises(ZhTextError, match=r"(?s)Score: .*table that goes into Feature Filter"):
            workflow.wait()


def test_text_classifier_needs_no_link_and_gets_chance(canvas):
    links = [
        *data("Filter", "Score"),
        *data("Filter", "Sample"),
        ("Sample", "Data Sample", "Classify", "Data"),
        ("Sample", "Remaining Data", "Predict", "Data"),
        ("Classify", "Learner", "Score", "Learner"),
        ("Classify", "Model", "Predict", "Predictors"),
    ]
    with canvas(*links) as workflow:
        assert accuracy(workflow) < CHANCE
        assert accuracy(workflow, "Predict") < CHANCE
        assert not preprocessor_links(workflow)


def test_text_classifier_is_no_cover_for_another_learner(canvas):
    ours = ("Classify", "Learner", "Score", "Learner")
    with canvas(*data("Filter", "Classify", "Score"), ours, LEARNER) as workflow:
        workflow.wait()
        assert max(CA(workflow.outputs("Score")["Evaluation Results"])) < CHANCE
        assert list(preprocessor_links(workflow)) == [("Filter", "Score")]
