import tempfile

from Orange.data import Domain
from Orange.widgets.evaluate.owpredictions import OWPredictions
from Orange.widgets.model.owloadmodel import OWLoadModel
from Orange.widgets.model.owsavemodel import OWSaveModel
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.widgets.owtextclassifier import OWTextClassifier
from tests.support.figures import click_spot
from tests.support.labelled_data import reviews, without_labels
from tests.support.tables import text_table

MARKUP = "<i>餐饮</i>"


class TestOWTextClassifier(WidgetTest):
    def setUp(self):
        self.texts, labels = reviews()
        labels = [label.replace("餐饮", MARKUP) for label in labels]
        labels[3] = MARKUP
        self.data = without_labels(text_table(self.texts, labels), [40, 80])
        self.widget = self.create_widget(OWTextClassifier)
        self.views = self.widget.views
        self.send(self.data)

    def send(self, data):
        self.send_signal(self.widget.Inputs.data, data, widget=self.widget)
        return self.output()

    def output(self, name="data"):
        return self.get_output(getattr(self.widget.Outputs, name), self.widget, wait=60_000)

    def selected(self):
        return self.output("selected").get_column("text").tolist()

    def page(self):
        self.process_events(lambda: self.views.documents.turning.task is None)
        return self.views.documents.browser.toPlainText()

    def test_gives_what_the_script_gives_and_opens_on_the_mistakes(self):
        self.widget.learning.controls["method"].choose("bayes")
        expected = steps.classify(self.data, method="bayes")
        assert self.output().get_column("confidence").tolist() == expected.confidence.tolist()
        assert self.output("learner").method == "bayes"
        assert "98.9% of 88 documents" in self.views.summary.text()
        assert self.selected() == [self.texts[3]]
        assert f"{MARKUP}, taken for 住宿" in self.page()

    def test_a_click_shows_and_sends_its_documents(self):
        click_spot(self.views.confusion, (2, 2))
        assert set(self.selected()) == set(self.texts[30:60]) - {self.texts[40]}
        self.views.new.click()
        assert set(self.selected()) == {self.texts[40], self.texts[80]}
        self.views.classes.selectRow(1)
        assert len(self.selected()) == 29
        self.views.word_list.selectRow(0)
        word = self.output("words")[0]
        assert len(self.selected()) == word["documents"]
        assert all(str(word["word"]) in text for text in self.selected())

    def test_without_a_target_it_asks_for_the_labels_and_still_sends_a_learner(self):
        domain = self.data.domain
        moved = self.data.transform(Domain([], None, [*domain.metas, domain.class_var]))
        assert self.send(moved) is None
        assert "no labels" in str(self.widget.Error.mendable)
        assert self.output("model") is self.output("selected") is None
        assert self.output("learner") is not None
        assert self.page() == ""
        self.widget.label_combo.choose("label")
        assert len(self.output("classes")) == 3

    def test_its_title_names_the_learner_and_the_model(self):
        self.widget.setCaption("Mine")
        assert self.output("learner").name == self.output("model").name == "Mine"

    def test_a_saved_model_is_scored_in_predictions(self):
        saver, loader, predictions = map(
            self.create_widget, (OWSaveModel, OWLoadModel, OWPredictions)
        )
        self.send_signal(saver.Inputs.model, self.output("model"), widget=saver)
        with tempfile.TemporaryDirectory() as folder:
            saver.filename = f"{folder}/model.pkcls"
            saver.do_save()
            loader.add_path(saver.filename)
            loader.open_file()
        model = self.get_output(loader.Outputs.model, loader)
        self.send_signal(predictions.Inputs.data, self.data[60:], widget=predictions)
        self.send_signal(predictions.Inputs.predictors, model, widget=predictions)
        results = self.get_output(predictions.Outputs.evaluation_results, predictions)
        assert results.predicted[0].tolist() == results.actual.tolist() == [0] * 29

    def test_the_report_keeps_labels_as_text(self):
        self.widget.create_report_html()
        assert "&lt;i&gt;餐饮" in self.widget.report_html
        assert MARKUP not in self.widget.report_html
        assert "Always the largest class" in self.widget.report_html
