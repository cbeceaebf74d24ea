"""What users saved with an earlier release opens whole, and gives the same results."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse as sp
from Orange.data import Domain, StringVariable, Table

from orangecontrib.zhtext import widgets
from orangecontrib.zhtext.command.workflow import Workflow
from orangecontrib.zhtext.core.reduction import METHODS
from orangecontrib.zhtext.steps import Reduce

from .saved_settings import default_settings, our_nodes

SAVED = Path(__file__).parent / "fixtures" / "version-1"
FLOW = SAVED / "every-widget.ows"


def recorded(name):
    return json.loads((SAVED / name).read_text(encoding="utf-8"))


def summary(table):
    """Blind to a component's sign and to the time that a fit took."""
    names = [column.name for column in table.domain.attributes]
    values = table.X.toarray() if sp.issparse(table.X) else table.X
    values = values[:, [name != "seconds" for name in names]]
    return {"shape": list(table.X.shape), "first": names[:30], "sum": np.nansum(np.abs(values))}


def summaries(workflow):
    return {
        f"{node.title}: {name}": summary(table)
        for node in workflow.scheme.nodes
        for name, table in workflow.outputs(node).items()
        if isinstance(table, Table)
    }


@pytest.fixture
def workflow():
    with Workflow(FLOW) as workflow:
        workflow.wait()
        yield workflow


def test_the_workflow_has_every_widget_with_settings_of_its_own():
    modules = set()
    for title, widget_class, settings in our_nodes(FLOW):
        defaults = default_settings(widget_class)
        assert defaults | settings != defaults, title
        modules.add(widget_class.__module__.rpartition(".")[2])
    assert modules == {path.stem for path in Path(widgets.__file__).parent.glob("ow*.py")}


def test_the_workflow_opens_with_all_its_settings(workflow):
    assert workflow.messages("Warning") == []
    for title, _class, settings in our_nodes(FLOW):
        widget = workflow.widget(title)
        kept = widget.settingsHandler.pack_data(widget)
        assert {name: kept[name] for name in settings} == settings, title


def test_the_workflow_gives_the_same_results(workflow):
    found = summaries(workflow)
    for output, expected in recorded("every-widget.json").items():
        close = expected | {"sum": pytest.approx(expected["sum"], rel=1e-4)}
        assert found[output] == close, output


@pytest.mark.parametrize("name", ["model-pca", "model-tsne"])
def test_a_model_gives_the_same_probabilities_for_raw_texts(name):
    model = pickle.loads((SAVED / f"{name}.pkcls").read_bytes())
    expected = recorded(f"{name}.json")
    texts = Table.from_list(Domain([], None, [StringVariable("正文")]), [[t] for t in expected])
    classes, probabilities = model(texts, model.ValueProbs)
    assert [model.domain.class_var.str_val(c) for c in classes] == ["美食", "财经", "科技"]
    np.testing.assert_allclose(probabilities, list(expected.values()), atol=1e-5)


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_reduction_holds_nothing_that_its_library_may_change(method):
    saved = pickle.dumps(Reduce(method)(Table("iris")).domain)
    assert re.findall(rb"sklearn\.|openTSNE\.|umap\.umap_|scipy\.spatial", saved) == []
