"""For a process of its own: prints, as JSON, what each widget shows and reports on the sample."""

import json
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from AnyQt import QtWidgets
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QTextDocumentFragment
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps import (
    SAMPLE,
    CodeTexts,
    Reduce,
    Sentiment,
    SplitTexts,
    TfIdf,
    Themes,
    Tokenize,
    keywords,
    read_texts,
    trends,
)
from orangecontrib.zhtext.widgets import (
    owcodetexts,
    owcompare,
    owdocumentmap,
    owembed,
    owexplainedvariance,
    owfeaturefilter,
    owkeywords,
    owloadtexts,
    owreduce,
    owsavefindings,
    owsentiment,
    owsplittexts,
    owtextclassifier,
    owtexttonumbers,
    owtfidf,
    owthemes,
    owtokenizer,
    owtrends,
    owwordnetwork,
)
from orangecontrib.zhtext.widgets.base import background
from orangecontrib.zhtext.widgets.plots.figure_view import FigureView
from tests.support.figures import written
from tests.support.language_models import standing_in

TEXT_PROPERTIES = ("toolTip", "title", "placeholderText", "specialValueText", "prefix", "suffix")
ROWS_READ = 100


def own_texts(control) -> Iterator[str]:
    yield from map(control.property, TEXT_PROPERTIES)
    if isinstance(control, QtWidgets.QLabel | QtWidgets.QAbstractButton):
        yield control.text()
    elif isinstance(control, QtWidgets.QComboBox):
        yield from map(control.itemText, range(control.count()))
    elif isinstance(control, QtWidgets.QTabBar):
        yield from map(control.tabText, range(control.count()))
    elif isinstance(control, QtWidgets.QHeaderView) and control.orientation() == Qt.Horizontal:
        for role in (Qt.DisplayRole, Qt.ToolTipRole):
            for section in range(control.count()):
                yield control.model().headerData(section, Qt.Horizontal, role)
    elif isinstance(control, QtWidgets.QTableView | QtWidgets.QListView):
        model = control.model()
        width = model.columnCount() if isinstance(control, QtWidgets.QTableView) else 1
        for row, column in product(range(min(model.rowCount(), ROWS_READ)), range(width)):
            yield model.index(row, column).data()
    elif isinstance(control, QtWidgets.QTextEdit):
        yield control.toPlainText()


def in_figures(widget) -> Iterator[str]:
    figures = [
        *widget.figures().values(),
        *(view.figure for view in widget.findChildren(FigureView)),
    ]
    for figure in {id(figure): figure for figure in figures if figure is not None}.values():
        yield from (figure.caption(), *written(figure))


def in_report(widget) -> list[str]:
    """All but its heading, which is Orange's, and its figures, which are read on the screen."""
    widget.report_html = ""
    with patch.object(widget, "report_figure"):
        widget.send_report()
    return re.split("<[^>]*>", widget.report_html)


def shown_by(widget):
    """All but the menu and the status bar, which are Orange's."""
    areas = [widget.controlArea, widget.buttonsArea, widget.mainArea]
    controls = [child for area in areas if area for child in area.findChildren(QtWidgets.QWidget)]
    texts = [text for control in controls for text in own_texts(control)]
    texts += [widget.description, *map(str, [*widget.Information.active, *widget.Warning.active])]
    texts += [*in_figures(widget), *in_report(widget)]
    return sorted({QTextDocumentFragment.fromHtml(text).toPlainText() for text in texts if text})


def main(model):
    background.start_workers = lambda: None
    articles = read_texts(SAMPLE)[:60]
    tokens = Tokenize()(articles)
    matrix = TfIdf()(tokens)
    # With every kind of column that we name.
    marked = TfIdf()(Tokenize()(SplitTexts("sentence")(articles[:20])))
    for step in Themes(count=3), Sentiment(), CodeTexts("学生：学生，老师"):
        marked = step(marked)
    points = Reduce("isomap")(marked)
    looks = {"colour_column": "polarity", "shape_column": "unplaced", "label_column": "学生 (code)"}
    sessions = [
        (owloadtexts.OWLoadTexts, None, {}),
        (owsplittexts.OWSplitTexts, articles, {}),
        (owtexttonumbers.OWTextToNumbers, articles, {}),
        (owtokenizer.OWTokenizer, articles, {}),
        (owtfidf.OWTfIdf, tokens, {}),
        (owembed.OWEmbed, matrix, {"folder": model.folder}),
        (owfeaturefilter.OWFeatureFilter, matrix, {"method": "chi2", "ending": "k"}),
        (owthemes.OWThemes, matrix, {"count": 3}),
        (owreduce.OWReduce, matrix, {"method": "pca"}),
        (owexplainedvariance.OWExplainedVariance, matrix, {}),
        (owcompare.OWCompare, matrix, {"methods": ["pca"]}),
        (owtextclassifier.OWTextClassifier, matrix, {}),
        (owkeywords.OWKeywords, matrix, {}),
        (owwordnetwork.OWWordNetwork, tokens, {}),
        (owsentiment.OWSentiment, tokens, {}),
        (owcodetexts.OWCodeTexts, tokens, {"codebook": "学校：学生，老师", "chosen": "学校"}),
        (owtrends.OWTrends, matrix, {}),
        (owdocumentmap.OWDocumentMap, Reduce("pca")(matrix), {}),
        (owsavefindings.OWSaveFindings, tokens, {}),
        (owtexttonumbers.OWTextToNumbers, marked, {"lengths": ["正文"]}),
        (owtokenizer.OWTokenizer, marked, {}),
        (owtfidf.OWTfIdf, marked, {}),
        (owfeaturefilter.OWFeatureFilter, marked, {"by_correlation": True}),
        (owcompare.OWCompare, marked, {"methods": ["pca"], "colour_column": "Theme"}),
        (owtextclassifier.OWTextClassifier, marked, {"label": "polarity"}),
        (owkeywords.OWKeywords, marked, {"group_column": "polarity"}),
        (owsentiment.OWSentiment, marked, {"rating": "position"}),
        (owtrends.OWTrends, marked, {"of": "polarity", "by": "Theme"}),
        (owtrends.OWTrends, marked, {"of": "sentiment", "by": "学生 (code)"}),
        (owtrends.OWTrends, marked, {"of": "codes", "by": "position"}),
        (owdocumentmap.OWDocumentMap, points, {"group_column": "polarity", **looks}),
        (owsavefindings.OWSaveFindings, points, {"column_ticks": {"polarity": True}}),
        (owsavefindings.OWSaveFindings, trends(marked, of="polarity", by="学生 (code)"), {}),
        (
            owsavefindings.OWSaveFindings,
            keywords(marked, group="polarity", beyond_chance=False),
            {},
        ),
    ]
    WidgetTest.setUpClass()
    driver, shown = WidgetTest(), {}
    for kind, data, settings in sessions:
        widget = driver.create_widget(kind, settings)
        if data is not None:
            key = [1] * (kind is owsavefindings.OWSaveFindings)  # it takes several links
            driver.send_signal(widget.Inputs.data, data, *key, widget=widget)
        driver.process_events(lambda widget=widget: widget.result_ is not None, timeout=120_000)
        shown.setdefault(kind.name, []).extend(shown_by(widget))
    WidgetTest.tearDownClass()
    print(json.dumps(shown))


if __name__ == "__main__":
    with TemporaryDirectory() as folder, standing_in(Path(folder)) as stand_in:
        main(stand_in)
