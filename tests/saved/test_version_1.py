"""What users saved with an earlier release opens whole, and gives the same results."""

import copy
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse as sp
from Orange.data import ContinuousVariable, Domain, StringVariable, Table

from orangecontrib import zhtext
from orangecontrib.zhtext.command.workflow import Workflow
from orangecontrib.zhtext.saved.version_1_names import NAMES
from orangecontrib.zhtext.steps import read_texts, recipe
from tests.support.pickles import named_in
from tests.support.saved_settings import default_settings, our_nodes

SAVED = Path(__file__).parents[1] / "fixtures" / "version-1"
FLOW = SAVED / "every-widget.ows"
RELEASED_WIDGETS = 10
PICKLES = sorted(SAVED.glob("*.pk*"))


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


def test_the_workflow_has_every_released_widget_with_settings_of_its_own():
    nodes = list(our_nodes(FLOW))
    assert len({widget_class for _title, widget_class, _settings in nodes}) == RELEASED_WIDGETS
    for title, widget_class, settings in nodes:
        defaults = default_settings(widget_class)
        assert defaults | settings != defaults, title


def test_the_workflow_opens_with_all_its_settings(workflow):
    """A migration may convert a setting, but must not just drop it."""
    assert workflow.messages("Warning") == []
    for title, widget_class, settings in our_nodes(FLOW):
        widget = workflow.widget(title)
        kept = widget.settingsHandler.pack_data(widget)
        migrated = copy.deepcopy(settings)
        widget_class.migrate_settings(migrated, 1)
        assert {name: kept[name] for name in migrated} == migrated, title
        assert len(migrated) >= len(settings), title


def test_the_workflow_gives_the_same_results(workflow):
    found = summaries(workflow)
    for output, expected in recorded("every-widget.json").items():
        close = expected | {"sum": pytest.approx(expected["sum"], rel=1e-4)}
        if output.endswith("Top Words"):  # the same numbers, which were never loadings
            close["first"] = ["weight"]
        assert found[output] == close, output


def opened(name, saved_again=False):
    loaded = pickle.loads((SAVED / name).read_bytes())
    return pickle.loads(pickle.dumps(loaded)) if saved_again else loaded


def raw_texts(texts):
    return Table.from_list(Domain([], None, [StringVariable("正文")]), [[text] for text in texts])


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", ["model-pca", "model-tsne", "model-umap"])
def test_a_model_gives_the_same_probabilities_for_raw_texts(name, saved_again):
    model, expected = opened(f"{name}.pkcls", saved_again), recorded(f"{name}.json")
    classes, probabilities = model(raw_texts(expected), model.ValueProbs)
    assert [model.domain.class_var.str_val(c) for c in classes] == ["美食", "财经", "科技"]
    np.testing.assert_allclose(probabilities, list(expected.values()), atol=1e-5)


@pytest.mark.parametrize("saved_again", [False, True])
def test_a_table_still_derives_its_columns_for_new_rows(saved_again):
    table, expected = opened("table-clusters.pkl", saved_again), recorded("table-clusters.json")
    given = [StringVariable("正文"), StringVariable("阅读量"), table.domain["来源"]]
    new = Table.from_list(Domain([], None, given), expected["rows"]).transform(table.domain)
    np.testing.assert_allclose(new.X, expected["components"], atol=1e-5)
    assert [str(row["Cluster"]) for row in new] == expected["clusters"]
    assert new.get_column("阅读量").tolist() == expected["views"]
    assert new.get_column("正文 length").tolist() == expected["lengths"]


def test_a_table_keeps_its_history():
    steps = recipe(opened("table-clusters.pkl")).preprocessors
    assert [type(step).__name__ for step in steps] == ["TfIdf", "FilterFeatures", "Reduce"]
    assert (steps[0].word_ngrams, steps[1].k, steps[2].method) == (2, 40, "fa")


def test_the_approximate_search_places_rows_as_it_did():
    expected = recorded("domain-cells.json")
    columns = Domain([ContinuousVariable(f"x{number + 1}") for number in range(16)])
    new = Table.from_list(columns, expected["rows"]).transform(opened("domain-cells.pkl"))
    np.testing.assert_allclose(new.X, expected["components"], atol=1e-5)


@pytest.mark.filterwarnings("ignore")
def test_a_learner_keeps_its_preprocessors():
    articles, expected = read_texts(SAVED / "articles.csv"), recorded("learner.json")
    columns = Domain([], articles.domain.class_var, [articles.domain["正文"]])
    model = opened("learner.pkl")(articles.transform(columns))
    found = model(raw_texts(expected), model.Probs)
    np.testing.assert_allclose(found, list(expected.values()), atol=1e-3)


def test_the_fixtures_hold_every_class_of_fitted_state():
    held = {name for path in PICKLES for _module, name in named_in(path.read_bytes())}
    assert {name for names in NAMES.values() for name in names} - held == {
        "Clusters",
        "TextToNumbers",
    }


def test_no_module_has_taken_an_old_name():
    package = Path(zhtext.__file__).parent
    paths = [package.joinpath(*module.split(".")) for module in NAMES]
    assert [path for path in paths if path.is_dir() or path.with_suffix(".py").exists()] == []


@pytest.mark.parametrize("page", recorded("manual-examples.json"))
def test_the_examples_of_its_manual_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(recorded("manual-examples.json")[page]), page, "exec"), {})


def test_the_readme_names_exactly_the_files():
    named = set(re.findall(r"`([\w-]+\.\w+)`", (SAVED.parent / "README.md").read_text("utf-8")))
    assert named == {path.name for path in SAVED.iterdir()}
