"""For a process of its own: prints, as JSON, the texts that each widget shows on the sample."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from AnyQt import QtWidgets
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QTextDocumentFragment
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext.steps import SAMPLE, Reduce, TfIdf, Tokenize, read_texts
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
from tests.support.language_models import standing_in

TEXT_PROPERTIES = ("toolTip", "title", "placeholderText", "specialValueText", "prefix", "suffix")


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


def shown_by(widget):
    """All but the menu and the status bar, which are Orange's."""
    areas = [widget.controlArea, widget.buttonsArea, widget.mainArea]
    controls = [child for area in areas if area for child in area.findChildren(QtWidgets.QWidget)]
    texts = [text for control in controls for text in own_texts(control)]
    texts += [widget.description, *map(str, [*widget.Information.active, *widget.Warning.active])]
    return sorted({QTextDocumentFragment.fromHtml(text).toPlainText() for text in texts if text})


def main(model):
    background.start_workers = lambda: None
    articles = read_texts(SAMPLE)[:60]
    tokens = Tokenize()(articles)
    matrix = TfIdf()(tokens)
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
    ]
    WidgetTest.setUpClass()
    driver, shown = WidgetTest(), {}
    for kind, data, settings in sessions:
        widget = driver.create_widget(kind, settings)
        if data is not None:
            key = [1] * (kind is owsavefindings.OWSaveFindings)  # it takes several links
            driver.send_signal(widget.Inputs.data, data, *key, widget=widget)
        driver.process_events(lambda widget=widget: widget.result_ is not None, timeout=120_000)
        shown[kind.name] = shown_by(widget)
    WidgetTest.tearDownClass()
    print(json.dumps(shown))


if __name__ == "__main__":
    with TemporaryDirectory() as folder, standing_in(Path(folder)) as stand_in:
        main(stand_in)
