"""How long the widgets that ask questions of the documents take, from input to drawn answer.

python -m benchmarks.questions HEADLINES.csv REVIEWS.csv    with the columns text and label

A large corpus is spliced from the last one. "First" is for the first widget on a table, and
"Beside another" for one that finds the words already counted.
"""

import argparse
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pandas as pd
from AnyQt.QtTest import QTest
from Orange.data import Table
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps import Sentiment
from orangecontrib.zhtext.tables.documents import Documents
from orangecontrib.zhtext.widgets.base import background
from orangecontrib.zhtext.widgets.base.jobs import SideJob
from orangecontrib.zhtext.widgets.owcodetexts import OWCodeTexts
from orangecontrib.zhtext.widgets.owkeywords import OWKeywords
from orangecontrib.zhtext.widgets.owsentiment import OWSentiment
from orangecontrib.zhtext.widgets.owtrends import WORDS, OWTrends
from orangecontrib.zhtext.widgets.owwordnetwork import OWWordNetwork
from orangecontrib.zhtext.widgets.plots.figure_view import FigureView

from .canvas import watch
from .corpora import spliced
from .keywords import tokens
from .measure import forget_shared_work, print_header, print_row

SETTLING_MILLISECONDS = 200
CODEBOOK = """
价格：价格，价钱，贵，便宜，房价，股价
物流快：物流/快递/送货+快
质量：质量，做工 -空气质量
教育：高考，考研，大学，招生
满意：满意，喜欢，不错，推荐
不满：不满意，失望，不好，差评
"""


@dataclass
class Case:
    name: str
    widget: type
    settings: dict = field(default_factory=dict)
    prepare: Callable[[Table], Table] = lambda data: data
    """From the tokens to the widget's input. It is not timed."""


CASES = [
    Case("Keywords", OWKeywords),
    Case("Word cloud", OWKeywords, {"view": "cloud", "per": "corpus"}),
    Case("Word cloud for each group", OWKeywords, {"view": "cloud"}),
    Case("Code Texts", OWCodeTexts, {"codebook": CODEBOOK, "chosen": "价格"}),
    Case("Word Network", OWWordNetwork),
    Case("Sentiment", OWSentiment),
    Case("Trends of polarity", OWTrends, prepare=Sentiment()),
    Case("Trends of five words", OWTrends, {"of": WORDS, "words": "价格\n质量\n中国\n喜欢\n手机"}),
]


def has_answered(runners, views):
    is_idle = all(runner.task is None for runner in runners)
    return is_idle and all(view.picture is not None for view in views if view.figure)


def answer(driver, case, data):
    """Seconds until it has answered, and the longest that its window could not respond."""
    settings = case.settings | {"__version__": case.widget.settings_version}
    widget = driver.create_widget(case.widget, settings)
    widget.show()
    QTest.qWait(SETTLING_MILLISECONDS)

    def send():
        widget.set_data(data)
        widget.handleNewSignals()

    views = [view for view in widget.findChildren(FigureView) if view.isVisible()]
    measured = watch(send, partial(has_answered, [widget, *widget.findChildren(SideJob)], views))
    if widget.result_ is None:
        raise SystemExit(f"{case.name}: {widget.Error.mendable}")
    widget.set_data(None)
    widget.handleNewSignals()
    widget.hide()
    return measured


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--rows", type=int, default=300_000, help="of the large corpus; 0 for none")
    parser.add_argument("--only", default="", help="a part of the names of the cases to run")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    background.start_workers = lambda: None
    WidgetTest.setUpClass()
    driver, cases = WidgetTest(), [case for case in CASES if arguments.only in case.name]
    frames = {
        path.stem: pd.read_csv(path, encoding="utf-8").dropna(subset="text")
        for path in arguments.corpora
    }
    *_others, last = frames.values()
    small = tokens(last[:300])
    for case in cases:  # imports and fonts
        answer(driver, case, case.prepare(small))

    print_header("Widget", "Corpus", "Rows", "First, s", "Beside another, s", "Longest stall, s")
    latest = {}
    for name, frame in frames.items():
        data = tokens(frame)
        for case in cases:
            prepared = case.prepare(data)
            forget_shared_work()
            latest[case.name], stall = answer(driver, case, prepared)
            forget_shared_work()
            Documents(prepared).expressions()
            beside = answer(driver, case, prepared)[0]
            figures = (f"{each:.2f}" for each in (latest[case.name], beside, stall))
            print_row(case.name, name, f"{len(data):,}", *figures)

    if arguments.rows:
        print_header("Widget", "Rows", "First, s", "Times the last corpus", "Longest stall, s")
        data = tokens(spliced(last, arguments.rows))
        for case in cases:
            prepared = case.prepare(data)
            forget_shared_work()
            seconds, stall = answer(driver, case, prepared)
            figures = (f"{each:.2f}" for each in (seconds, seconds / latest[case.name], stall))
            print_row(case.name, f"{len(data):,}", *figures)
    WidgetTest.tearDownClass()


if __name__ == "__main__":
    main()
