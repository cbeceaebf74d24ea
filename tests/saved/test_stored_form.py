import json
import pickle
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np
import pytest
from Orange.classification import LogisticRegressionLearner
from Orange.data import Domain, Table
from Orange.preprocess import Normalize

from orangecontrib.zhtext import saved, steps
from orangecontrib.zhtext.core.reduction import METHODS
from tests.support.pickles import named_in, our_modules
from tests.support.processes import printed_by

FIELDS = Path(__file__).with_name("stored_fields.json")


@pytest.fixture(scope="module")
def articles():
    return steps.read_texts(steps.SAMPLE)[:150]


def through_every_step(articles, method):
    tokens = steps.Tokenize(["标题", "正文"])(steps.TextToNumbers(lengths=["正文"])(articles))
    matrix = steps.TfIdf(word_ngrams=2, other_columns=["阅读量", "点赞", "正文 length"])(tokens)
    kept = steps.FilterFeatures(method="chi2", k=300, keep=["点赞 (scaled)"])(matrix)
    return steps.Clusters()(steps.Reduce(method)(kept))


@pytest.mark.parametrize("method", METHODS)
def test_a_new_model_names_one_module_of_ours_and_no_library_of_the_map(articles, method):
    table = through_every_step(articles, method)
    learner = LogisticRegressionLearner(preprocessors=steps.recipe(table))
    assert our_modules(pickle.dumps((LogisticRegressionLearner()(table), learner))) == {
        "orangecontrib.zhtext.saved"
    }
    libraries = {module.split(".")[0] for module, _name in named_in(pickle.dumps(table.domain))}
    assert libraries <= {"orangecontrib", "Orange", "numpy", "builtins"}


def test_the_fields_of_each_kind_are_those_of_its_version():
    """If this fails after a release, raise `VERSION` and migrate the older state."""
    classes = {kind: saved.class_of(kind) for kind in saved.KINDS}
    found = {
        kind: " ".join(field.name for field in fields(cls))
        for kind, cls in classes.items()
        if is_dataclass(cls)
    }
    assert json.loads(FIELDS.read_text(encoding="utf-8")) == {"version": saved.VERSION, **found}


@pytest.mark.parametrize(("kind", "version"), [("scheme", saved.VERSION + 1), ("new", 2)])
def test_what_a_newer_release_saved_is_refused(kind, version):
    with pytest.raises(steps.ZhTextError, match="Update the add-on"):
        saved.restore(kind, version, {})


@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_the_stored_form_runs_from_texts_to_arrays_without_orange(articles, method, tmp_path):
    table, new = through_every_step(articles[10:], method), articles[:10]
    columns = {name: [str(row[name]) for row in new] for name in ("标题", "正文", "阅读量", "点赞")}
    content = pickle.dumps((saved.stored(steps.fitted_flow(table)), columns))
    assert {module.split(".")[0] for module, _name in named_in(content)} <= {"numpy"}
    (tmp_path / "flow").write_bytes(content)
    script = f"""
import json, pickle, sys
sys.modules["Orange"] = sys.modules["AnyQt"] = None
from orangecontrib.zhtext.saved import restored
flow, columns = pickle.load(open({str(tmp_path / "flow")!r}, "rb"))
features, others = restored(flow)(columns)
print(json.dumps([features.tolist(), others["Cluster"].tolist()]))
"""
    features, clusters = json.loads(printed_by(script, home=tmp_path))
    expected = new.transform(table.domain)
    np.testing.assert_allclose(features, expected.X, atol=1e-9)
    np.testing.assert_array_equal(clusters, expected.get_column("Cluster"))


def test_a_flow_reads_numbers_and_categories():
    heart = Table("heart_disease")
    names = ["age", "gender", "chest pain", "thal"]
    heart = heart.transform(Domain([heart.domain[name] for name in names], heart.domain.class_var))
    reduced = steps.Reduce("pca")(steps.FilterFeatures(method="f", k=3)(heart))
    columns = {name: [str(row[name]) for row in heart] for name in names}
    np.testing.assert_allclose(steps.fitted_flow(reduced)(columns)[0], reduced.X, atol=1e-9)


def test_a_flow_names_a_column_that_needs_orange():
    with pytest.raises(steps.ZhTextError, match=r"sepal length.*another widget"):
        steps.fitted_flow(steps.Reduce("pca")(Normalize()(Table("iris"))))
