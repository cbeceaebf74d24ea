"""A new step or option fails here until the methods paragraph states it."""

import json
import pkgutil
from dataclasses import is_dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.core.reading.grid import Source
from orangecontrib.zhtext.core.runtime.i18n import LANGUAGES, speaking
from orangecontrib.zhtext.core.runtime.options import declared
from orangecontrib.zhtext.core.terms.scheme import Scheme
from orangecontrib.zhtext.steps.load_texts import Choices
from orangecontrib.zhtext.steps.methods import WRITERS
from orangecontrib.zhtext.steps.methods.run import Apparatus, Run
from orangecontrib.zhtext.tables.history import Record
from orangecontrib.zhtext.tables.step import Step
from tests.support.language_models import standing_in
from tests.support.studies import reviews, study

# Such an option is stated as what it came to. The test runs it with each of two values.
RESOLVED_AWAY = {
    ("Clusters", "detail"): ("points", lambda v: steps.Clusters(v, find="map"), -2, 2),
    ("Keywords", "rank_by"): (
        "themed",
        lambda v: lambda data: steps.keywords(data, rank_by=v),
        "frequent",
        "distinctive",
    ),
    ("Sentiment", "positive"): (
        "tokens",
        lambda v: steps.Sentiment(positive=v),
        ["咖啡"],
        ["点心"],
    ),
    ("Sentiment", "negative"): (
        "tokens",
        lambda v: steps.Sentiment(negative=v),
        ["咖啡"],
        ["点心"],
    ),
}
CHANGE_NO_RESULT = {("Reduce", "up_to_rank"), ("Trends", "chart"), ("Keywords", "cloud_top")}
DECLARED_IN = {
    "read_texts": [Source, Choices],
    "TfIdf": [Scheme, steps.TfIdf],
    "Classification": [steps.TextClassifier],
}
EXAMPLES = {
    "types": {"a": "time"},
    "roles": {"a": "skip"},
    "synonyms": {"a": "b"},
    "codes": {"a": "b"},
    "lexicon": {"a": 1},
    "parts_of_speech": ["noun"],
    "vocabulary": ["a"],
    "names": [{"found": "a", "name": "b", "hidden": False}],
    "sheet": "a",
}


@cache
def step_classes():
    """Those that write a record, by its name."""
    found = {}
    for each in pkgutil.walk_packages(steps.__path__, f"{steps.__name__}."):
        module = import_module(each.name)
        for name, kind in vars(module).items():
            is_own = is_dataclass(kind) and kind.__module__ == each.name and hasattr(kind, "run")
            if is_own and (issubclass(kind, Step) or {"record_summary", "note"} & {*vars(module)}):
                found[name] = kind
    return found


@cache
def records():
    with TemporaryDirectory() as folder, standing_in(Path(folder)) as model:
        embedded = steps.Embed(model.folder)(study()["themed"][:20])
    tables = [
        embedded,
        *study().values(),
        steps.FirstComponents(1)(study()["factors"]),
        steps.TextToNumbers()(steps.SplitTexts()(reviews())),
    ]
    return {record.step: record for table in tables for record in steps.history(table)}


def other_values(step, name, value):
    kinds = DECLARED_IN.get(step)
    options = {n: o for k in kinds or [step_classes()[step]] for n, o in declared(k).items()}
    if name in options and options[name].choices:
        return [key for key in options[name].choices if key != "auto"]
    if name in EXAMPLES:
        return [EXAMPLES[name]]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, list):
        return [[*value, "a"]]
    if isinstance(value, dict):
        return [value | {"a": ["b"]}]
    if isinstance(value, str):
        return [value + "a", None]
    return [(value or 0) + 1, (value or 2) - 1]


def variants(record, name):
    for value in other_values(record.step, name, record.settings[name]):
        content = json.loads(record.text)
        content["resolved"][name] = value
        yield Record(json.dumps(content))


def said(record):
    apparatus = Apparatus()
    return list(WRITERS[record.step](Run(record, apparatus))), apparatus.lists


def is_stated(record, name):
    """Perhaps only along with another setting, as the perplexity is with t-SNE."""
    settings = (each for other in record.options for each in variants(record, other))
    return any(
        said(changed) != said(each)
        for group in ([record], settings)
        for each in group
        for changed in variants(each, name)
    )


def test_every_step_has_its_sentences_and_is_run_here():
    assert set(WRITERS) == set(records()) == {"read_texts", *step_classes()}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("step", WRITERS)
def test_changing_any_option_changes_the_sentences(step, language):
    record, excused = records()[step], CHANGE_NO_RESULT | RESOLVED_AWAY.keys()
    names = [name for name in record.options if (step, name) not in excused]
    with speaking(language):
        assert [name for name in names if not is_stated(record, name)] == []


@pytest.mark.parametrize("option", RESOLVED_AWAY, ids="-".join)
def test_an_option_that_is_resolved_away_shows_in_what_it_came_to(option):
    table, step_with, *values = RESOLVED_AWAY[option]
    first, second = (steps.history(step_with(value)(study()[table]))[-1] for value in values)
    assert said(first) != said(second)


@pytest.mark.parametrize("step", WRITERS)
def test_no_setting_is_left_automatic(step):
    record = records()[step]
    assert [name for name, value in record.settings.items() if value == "auto"] == []
    text = " ".join(said(record)[0]).lower()
    assert "auto" not in text
    assert "none" not in text
