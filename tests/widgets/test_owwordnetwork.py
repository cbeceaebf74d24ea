import tempfile
from pathlib import Path

import networkx as nx
import numpy as np
from Orange.widgets.tests.base import WidgetTest

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.widgets.owwordnetwork import OWWordNetwork
from tests.support.figures import click_spot
from tests.support.map_widgets import saved_settings, settle
from tests.support.network_data import CAST, ready_cut, story, topic_texts


class TestOWWordNetwork(WidgetTest):
    def setUp(self):
        self.widget = self.create_widget(OWWordNetwork)

    def send(self, data):
        self.data = data
        self.send_signal(self.widget.Inputs.data, data, widget=self.widget)
        settle(self)

    def type_words(self, lines):
        self.widget.options.editor.edit.setPlainText("\n".join(lines))
        self.widget.options.source.choose("own")

    def test_gives_what_its_step_gives(self):
        self.send(ready_cut(topic_texts()))
        self.widget.options.links.controls["within"].choose("window")
        self.widget.controls.window_size.setValue(3)
        self.widget.options.without.setText("rice")
        self.process_events(lambda: not self.widget.options.typing.isActive())
        links = steps.word_network(self.data, within="window", window=3, without=["rice"])
        self.assert_table_equal(self.get_output("Links"), links)
        self.assert_table_equal(self.get_output("Words"), steps.network_words(links))
        assert self.widget.link_list.model().rowCount() == len(links) > 0

    def test_a_click_shows_where_words_meet_and_sends_the_documents(self):
        self.type_words(CAST)
        self.widget.options.links.controls["within"].choose("sentence")
        self.send(story())
        click_spot(self.widget.view, ("宝玉", "黛玉"))
        settle(self)
        np.testing.assert_array_equal(self.get_output("Matching Documents").ids, self.data.ids[::2])
        reading = self.widget.reader.reading
        assert [mark[:2] for mark in reading.marks(0)] == [(1, 3), (5, 8)]
        assert "寶玉和黛玉读书" in self.widget.reader.browser.toPlainText()
        click_spot(self.widget.view, ("宝玉",))
        assert len(self.get_output("Matching Documents")) == 3
        self.widget.view.clicked.emit(None)
        assert self.get_output("Matching Documents") is None

    def test_a_row_of_a_table_chooses_too_and_the_choice_is_saved(self):
        self.type_words(CAST)
        self.send(story())
        self.widget.word_list.selectRow(5)
        assert self.widget.chosen == ["甄宝玉"]
        self.widget.link_list.selectRow(0)
        self.widget = self.create_widget(OWWordNetwork, saved_settings(self.widget))
        self.send(self.data)
        assert self.widget.chosen == ["宝玉", "黛玉"]
        assert len(self.get_output("Matching Documents")) == 3

    def test_with_nothing_to_draw_a_message_takes_the_pictures_place(self):
        assert "Chinese Tokenizer" in self.widget.view.message
        self.send(story()[:0])
        assert "no documents" in self.widget.view.message
        self.send(story())
        for lines, message in (
            ([], "Type or import"),
            (["悟空", "八戒"], "None of your words"),
            (["甄宝玉", "凤姐"], "No two words meet"),
        ):
            self.type_words(lines)
            settle(self)
            assert message in self.widget.view.message
            assert self.widget.figure() is None
            assert not self.widget.export_button.isEnabled()

    def test_saves_for_gephi_or_says_why_not(self):
        self.type_words(CAST)
        self.send(story())
        with tempfile.TemporaryDirectory() as folder:
            self.widget.export(path := Path(folder) / "network.gexf")
            settle(self)
            assert len(nx.read_gexf(path).edges) == len(self.get_output("Links"))
        self.widget.export(path)
        settle(self)
        assert "Cannot write" in str(self.widget.Error.not_saved)

    def test_the_report_has_the_figure_and_shows_words_as_text(self):
        self.type_words(["<i>x, 宝玉", "宝钗"])
        self.send(story())
        self.widget.create_report_html()
        assert "data:image/png" in self.widget.report_html
        assert "&lt;i&gt;x" in self.widget.report_html
        assert "<i>x" not in self.widget.report_html
