import html
import json
import re
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from AnyQt.QtCore import QEvent, QPointF, QRectF, Qt, QUrl
from AnyQt.QtGui import QHelpEvent, QImage
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QApplication, QToolTip
from Orange.data import Domain, Table
from Orange.widgets.tests.base import WidgetTest
from orangewidget.io import PngFormat

from orangecontrib.zhtext.steps.map_clusters import Clusters
from orangecontrib.zhtext.steps.reduction import Reduce
from orangecontrib.zhtext.steps.tf_idf import TfIdf
from orangecontrib.zhtext.steps.themes import Themes
from orangecontrib.zhtext.steps.tokenizer import Tokenize
from orangecontrib.zhtext.widgets.controls.reading_pane import UNPLACED
from orangecontrib.zhtext.widgets.owdocumentmap import OWDocumentMap
from orangecontrib.zhtext.widgets.plots.map_dots import to_pixels
from tests.support.figures import written
from tests.support.map_data import MARKUP, topic_map, topic_tokens
from tests.support.map_widgets import (
    click,
    double_click,
    drag,
    saved_settings,
    scene_position,
    settle,
)
from tests.support.tables import text_table


class TestOWDocumentMap(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWDocumentMap, {"find_by": "map", "__version__": 2})
        self.send(topic_map())
        self.folder = Path(self.enterContext(TemporaryDirectory()))

    def send(self, data):
        self.data = data
        self.send_signal(self.widget.Inputs.data, data)
        self.wait_until_finished()

    def selected(self):
        table = self.get_output(self.widget.Outputs.selected_data)
        return [] if table is None else np.flatnonzero(np.isin(self.data.ids, table.ids)).tolist()

    def at(self, row):
        return scene_position(self.widget.graph, self.widget.graph.xy[row])

    def legend(self):
        return [entry.name for entry in self.widget.view.legend.sections[0].entries]

    def search(self, query):
        self.widget.pane.search.setText(query)
        self.widget.pane.query_changed.emit()
        settle(self)

    def test_gives_what_its_step_gives(self):
        self.widget.groups.detail.setValue(2)
        output, expected = self.get_output("Data"), Clusters(detail=2, find="map")(self.data)
        assert output.domain["Cluster"].values == expected.domain["Cluster"].values
        np.testing.assert_array_equal(output.get_column("Cluster"), expected.get_column("Cluster"))

    def test_colours_by_target_or_else_by_cluster(self):
        assert self.legend() == ["food", "money", "sport"]
        domain = self.data.domain
        self.send(self.data.transform(Domain(domain.attributes, metas=domain.metas)))
        assert [name.split()[0] for name in self.legend()] == ["米饭", "股票", "足球"]

    def test_colour_and_size_by_a_number(self):
        self.widget.points.colour.choose("UMAP1")
        self.widget.points.size.choose("UMAP1")
        order = np.argsort(self.data.X[:, 0])
        for values in (self.widget.graph.colouring.codes, self.widget.graph.sizes):
            assert (np.diff(values[order]) >= 0).all()
            assert np.ptp(values) > 2

    def test_selecting_with_the_mouse(self):
        view, graph = self.widget.view, self.widget.graph
        self.widget.show()
        place = graph.label_layer.places()[2]
        click(view, graph.vb.mapToScene(QPointF(place.left + 9, place.top + 9)))
        assert self.selected() == list(range(50, 60))
        settle(self)
        assert "足球" in self.widget.pane.list.browser.toPlainText()
        assert "background-color" in self.widget.pane.list.browser.toHtml()

        self.widget.controls.show_labels.click()
        click(view, self.at(55), Qt.AltModifier)
        assert 50 in self.selected()
        assert 55 not in self.selected()
        drag(
            view,
            scene_position(graph, (5, 12)),
            scene_position(graph, (15, graph.xy[:, 1].max() + 0.3)),
        )
        assert self.selected() == list(range(30, 50))
        assert self.get_output("Data").get_column("Selected").sum() == 20
        click(view, scene_position(graph, (10, 8)))
        assert self.selected() == []

    def test_the_pane_turns_pages(self):
        self.widget.graph.select(np.arange(60))
        self.widget.pane.list.pager.forward.click()
        settle(self)
        assert re.findall(r"#(\d+)", self.widget.pane.list.browser.toPlainText())[0] == "26"

    def test_search_lights_documents_and_enter_selects_them(self):
        self.search("足球")
        assert np.flatnonzero(self.widget.graph.lit).tolist() == list(range(50, 60))
        QTest.keyClick(self.widget.pane.search, Qt.Key_Return)
        settle(self)
        assert self.selected() == list(range(50, 60))
        self.search("")
        assert self.widget.graph.lit is None

    def test_documents_like_a_chosen_one_are_listed_and_lit(self):
        self.widget.graph.select(np.array([55]))
        settle(self)
        assert 'href="55"' in self.widget.pane.list.browser.toHtml()
        self.widget.pane.list.browser.anchorClicked.emit(QUrl("55"))
        settle(self)
        assert set(np.flatnonzero(self.widget.graph.lit)) >= set(range(50, 60)) - {55}
        assert not self.widget.graph.lit[55]
        assert "Like #56" in self.widget.pane.list.heading.text()
        self.widget.pane.tabs.setCurrentIndex(0)
        assert self.widget.graph.lit is None

    def test_a_sentence_that_no_document_has_lists_those_like_it(self):
        self.send(
            Reduce("pca")(
                TfIdf()(Tokenize()(text_table(["我爱足球", "米饭好吃", "足球比赛", "米饭"])))
            )
        )
        self.search("昨晚的足球很精彩")
        assert np.flatnonzero(self.widget.graph.lit).tolist() == [0, 2]
        assert "similarity" in self.widget.pane.list.browser.toPlainText()

    def test_a_subset_is_lit(self):
        self.send_signal(self.widget.Inputs.data_subset, self.data[3:5])
        assert np.flatnonzero(self.widget.graph.lit).tolist() == [3, 4]
        assert not self.widget.Warning.active
        self.send_signal(self.widget.Inputs.data_subset, Table("iris"))
        assert "150" in str(self.widget.Warning.foreign_subset)

    def test_unplaced_rows_are_counted_and_listed(self):
        self.send(topic_map(unplaced=[6, 41]))
        self.widget.pane.tabs.setCurrentIndex(UNPLACED)
        assert self.widget.pane.tabs.tabText(UNPLACED) == "Not on the map: 2"
        settle(self)
        assert re.findall(r"#(\d+)", self.widget.pane.list.browser.toPlainText()) == ["7", "42"]
        assert len(self.get_output("Data")) == 60

    def test_a_tab_that_comes_while_the_window_is_closed_is_there_when_it_opens(self):
        self.send(topic_map())
        self.widget.show()
        self.widget.hide()
        self.send(topic_map(unplaced=[6, 41]))
        self.widget.show()
        assert self.widget.pane.tabs.tabRect(UNPLACED).width() > 0
        self.widget.hide()

    def test_other_numbers_of_components_and_no_text(self):
        self.send(topic_map(3))
        self.widget.points.y.choose("UMAP3")
        self.wait_until_finished()
        np.testing.assert_array_equal(self.widget.graph.xy, self.data.X[:, [0, 2]])
        self.send(topic_map(1))
        assert "one axis" in str(self.widget.Information.remarks)
        self.send(Table("iris"))
        assert "sepal length = 7.9" in self.widget.tooltip_at(self.at(131))

    def test_the_tooltip_stays_while_the_pointer_rests(self):
        self.widget.show()
        QTest.qWaitForWindowExposed(self.widget)
        view, point = self.widget.view, self.at(0)
        view.scene().sigMouseMoved.emit(point)
        at = view.mapFromScene(point)
        resting = QHelpEvent(QEvent.ToolTip, at, view.viewport().mapToGlobal(at))
        QApplication.sendEvent(view.viewport(), resting)
        QTest.qWait(500)  # Qt hides a tooltip 300 ms after being told to
        assert QToolTip.isVisible()
        assert QToolTip.text() == self.widget.tooltip_at(point)

    def test_a_term_matrix_gets_a_message_and_clears_the_map(self):
        self.send(TfIdf()(topic_tokens()))
        assert "Dimensionality Reduction" in str(self.widget.Error.mendable)
        assert self.get_output("Data") is None
        assert not len(self.widget.graph.xy)

    def test_finer_clusters_keep_zoom_and_selection_but_new_data_does_not(self):
        self.widget.graph.select([1, 2])
        self.widget.graph.vb.scaleBy((0.5, 0.5))
        zoomed = self.widget.graph.vb.viewRange()
        self.widget.groups.detail.setValue(1)
        assert self.selected() == [1, 2]
        assert self.widget.graph.vb.viewRange() == zoomed
        self.send(topic_map(3))
        assert self.selected() == []

    def test_saved_settings_are_literal_and_come_back(self):
        self.widget.groups.column.choose("label")
        self.wait_until_finished()
        self.widget.graph.select([4, 7])
        self.widget = self.create_widget(OWDocumentMap, saved_settings(self.widget))
        self.send(None)
        self.send(topic_map())
        assert self.selected() == [4, 7]
        assert self.get_output("Data").domain["Cluster"].values[0].startswith("food: ")

    def test_markup_stays_text_everywhere(self):
        extra = MARKUP + "</script>"
        self.send(topic_map(extra=extra))
        self.widget.setCaption(MARKUP)
        self.widget.groups.column.choose("label")
        self.wait_until_finished()
        self.widget.graph.select([0])
        settle(self)
        assert self.widget.pane.list.browser.toPlainText().count(extra) == 2
        self.widget.create_report_html()
        page = self.widget.page_html()
        for source in (self.widget.tooltip_at(self.at(0)), self.widget.report_html, page):
            assert MARKUP not in source
            assert html.escape(MARKUP) in source
        content = json.loads(re.search(r'application/json">(.*?)</script>', page, re.S)[1])
        assert content["texts"] == list(self.data.get_column("text"))

    def test_saves_a_page_that_refers_to_nothing_outside(self):
        self.send(topic_map(unplaced=[0]))
        for path in (self.folder / "map.html", self.folder / "absent" / "map.html"):
            with patch("AnyQt.QtWidgets.QFileDialog.getSaveFileName", return_value=(str(path), "")):
                self.widget.save_button.click()
            settle(self)
            assert self.widget.Error.not_saved.is_shown() != path.exists()
        page = (self.folder / "map.html").read_text("utf-8")
        assert "Not on the map <small>(1)" in page
        assert not re.search(r"https?:|src=|href=|url\(", page)

    def test_the_page_is_named_for_the_data_and_styled_as_the_map(self):
        self.data.name = "新闻"
        self.send(self.data)
        self.widget.setCaption("Document Map (1)")
        assert "<h1>新闻</h1>" in self.widget.page_html()
        self.widget.setCaption("第三章")
        self.widget.rename(0, "吃饭")
        self.wait_until_finished()
        self.widget.points.shape.choose("Cluster")
        page = self.widget.page_html()
        assert "<h1>第三章 · 新闻</h1>" in page and "<b>吃饭</b> <span>50.0%" in page
        assert "Shape shows the column “Cluster”" in page

    def test_exports_its_picture_without_being_shown(self):
        scene, graph = self.widget.view.scene(), self.widget.graph
        assert "足球" in " ".join(written(self.widget.figure()))
        self.widget.controls.show_labels.click()
        self.widget.opacity = 100
        PngFormat.write_image(str(self.folder / "map.png"), scene)
        image = QImage(str(self.folder / "map.png"))
        for row in (0, 30, 50):
            at = (self.at(row) + QPointF(15, 15)).toPoint()  # Orange adds a margin
            assert image.pixelColor(at).name() == graph.colouring.colours[int(self.data.Y[row])]

    def label_position(self, label):
        place = self.widget.graph.label_layer.places()[label]
        return self.widget.graph.vb.mapToScene(QPointF(place.left + 9, place.top + 9))

    def group_names(self):
        return self.get_output("Data").domain["Cluster"].values

    def test_a_new_widget_finds_themes_and_an_old_workflow_cuts_the_picture(self):
        assert self.create_widget(OWDocumentMap, {"opacity": 80, "__version__": 1}).find_by == "map"
        self.widget = self.create_widget(OWDocumentMap)
        self.send(self.data)
        assert self.widget.find_by == "themes"
        assert self.group_names() == Clusters()(self.data).domain["Cluster"].values

    def test_noise_gets_no_labels_until_a_count_is_typed(self):
        self.widget = self.create_widget(OWDocumentMap)
        words = np.random.default_rng(0).choice([f"w{n}" for n in range(300)], (300, 8))
        self.send(Reduce("pca")(TfIdf()(Tokenize()(text_table(list(map("，".join, words)))))))
        assert (self.widget.groups.count.value(), self.widget.graph.label_layer.labels) == (0, [])
        assert "No themes" in str(self.widget.Warning.remarks)
        assert not self.widget.view.legend.sections
        self.widget.groups.count.setValue(4)
        assert len(self.group_names()) == 4

    def test_a_theme_column_gives_the_groups_and_the_colours(self):
        self.widget = self.create_widget(OWDocumentMap)
        self.send(Reduce("pca")(Themes(2)(TfIdf()(topic_tokens()))))
        assert self.group_names() == self.data.domain["Theme"].values
        assert tuple(self.legend()[:2]) == self.group_names()

    def test_a_double_click_renames_a_label(self):
        self.widget.show()
        found, editor = self.group_names(), self.widget.name_editor
        for typed, key, expected in (
            ("sport", Qt.Key_Escape, found[2]),
            ("sport", Qt.Key_Return, "sport"),
        ):
            double_click(self.widget.view, self.label_position(2))
            assert (editor.isVisible(), editor.text()) == (True, found[2])
            QTest.keyClicks(editor, typed)
            QTest.keyClick(editor, key)
            assert self.group_names() == (*found[:2], expected)
            assert (self.widget.isVisible(), editor.isVisible()) == (True, False)
        assert self.widget.graph.label_layer.labels[2].forms[0][0] == "sport"

        self.widget = self.create_widget(OWDocumentMap, saved_settings(self.widget))
        self.send(self.data[::-1])
        assert self.group_names()[2] == "sport"
        self.widget.rename(2, "")
        assert self.group_names() == found

    def test_the_count_is_shown_and_typed(self):
        groups = self.widget.groups
        assert (groups.count.value(), groups.automatic.isChecked()) == (3, True)
        groups.count.setValue(5)
        assert (len(self.group_names()), groups.automatic.isChecked()) == (5, False)
        groups.automatic.click()
        assert len(self.group_names()) == groups.count.value() == 3

    def test_a_groups_documents_come_most_typical_first(self):
        self.widget.show()
        click(self.widget.view, self.label_position(0))
        settle(self)
        typical = self.widget.result_.labels[0].rows
        assert typical.tolist() != sorted(typical)
        read = re.findall(r"#(\d+)", self.widget.pane.list.browser.toPlainText())
        assert read == [str(row + 1) for row in typical[:25]]
        np.testing.assert_array_equal(self.get_output("Selected Data").ids, self.data.ids[typical])

    def test_the_legend_names_the_columns_of_colour_and_shape(self):
        legend, points = self.widget.view.legend, self.widget.points
        assert [section.title for section in legend.sections] == ["label"]
        points.shape.choose("Cluster")
        assert [section.title for section in legend.sections] == ["label", "Cluster"]
        points.shape.choose("label")
        assert [entry.shape for entry in legend.sections[0].entries] == [0, 1, 2]
        assert len(legend.sections) == 1
        np.testing.assert_array_equal(self.widget.figure().shapes, self.data.Y)

    def test_the_saved_picture_is_styled_and_zoomed_as_the_map_is(self):
        assert "sport" not in written(self.widget.figure())
        self.widget.points.caption.choose("label")
        self.widget.controls.show_labels.click()
        self.widget.controls.show_legend.click()
        assert set(written(self.widget.figure())) == {"food", "money", "sport"}
        points = self.widget.graph.xy[self.data.Y == 2]
        x_range, y_range = zip(points.min(axis=0), points.max(axis=0), strict=True)
        self.widget.graph.vb.setRange(xRange=x_range, yRange=y_range)
        assert set(written(self.widget.figure())) == {"sport"}

    def test_points_are_labelled_by_a_column_without_overlap(self):
        layer = self.widget.graph.caption_layer
        self.widget.points.caption.choose("text")
        captions, texts = layer.captions(), self.data.get_column("text")
        assert 1 < len(captions) < len(texts)  # how many find room depends on the font
        assert all(texts[place.label].startswith(text[:-1]) for place, text in captions)
        places = [place for place, _text in captions] + self.widget.graph.label_layer.places()
        boxes = [QRectF(p.left, p.top, p.width, p.height) for p in places]
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
        self.widget.controls.show_labels.click()  # in a tall font, a label can take all the room
        self.send_signal(self.widget.Inputs.data_subset, self.data[[3, 55]])
        assert {place.label for place, _text in layer.captions()} == {3, 55}

    def test_labels_never_hide_lit_points(self):
        graph = self.widget.graph

        def hidden():
            boxes = [QRectF(p.left, p.top, p.width, p.height) for p in graph.label_layer.places()]
            points = [QPointF(*point) for point in to_pixels(graph.vb, graph.xy)]
            assert len(boxes) == 3
            return [row for row in range(60) if any(box.contains(points[row]) for box in boxes)]

        with self.data.unlocked():  # new documents, just where the labels stand
            for row, label in enumerate(graph.label_layer.places()):
                middle = QPointF(label.left + label.width / 2, label.top + label.height / 2)
                at = graph.vb.mapSceneToView(graph.vb.mapToScene(middle))
                self.data.X[(0, 30, 50)[row]] = at.x(), at.y()
        self.send(self.data.copy())
        covered = hidden()
        assert covered
        self.send_signal(self.widget.Inputs.data_subset, self.data[covered])
        assert not set(covered) & set(hidden())
        layers = graph.vb.childItems()
        assert layers.index(graph.lit_dots) > layers.index(graph.label_layer)
