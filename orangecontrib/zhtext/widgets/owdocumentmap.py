"""Document Map."""

import html
from collections.abc import Callable
from functools import partial

import numpy as np
from AnyQt.QtCore import QPointF, Qt
from AnyQt.QtWidgets import QApplication, QFileDialog, QSplitter, QToolTip
from Orange.data import Domain, Table, Variable
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.annotated_data import ANNOTATED_DATA_SIGNAL_NAME, create_annotated_table
from Orange.widgets.visualize.utils.plotutils import HelpEventDelegate
from Orange.widgets.widget import Input, Msg, Output

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.writing import write_file
from ..figures.colouring import automatic_colour, caption_by, colour_by, scale_by, shape_by
from ..figures.map_figure import MapFigure
from ..steps.map_clusters import Clusters, DocumentMap
from ..steps.web_page import map_page
from ..tables.documents import Documents
from ..tables.shown_names import shown_name
from .base import selection
from .base.jobs import Job, SideJob
from .base.task import TaskWidget
from .base.window import open_large
from .controls.colour_choices import chosen_colour
from .controls.plain_text import TOOLTIP_CHARACTERS
from .controls.reading_pane import FOUND, SELECTED, UNPLACED, ReadingPane, map_reading
from .controls.zoom_box import add_zoom_box
from .panels.map_controls import USUAL_LOOK, GroupControls, PointControls
from .plots.map_labels import LabelledMap
from .plots.map_name_editor import NameEditor
from .plots.mini_map import MapView


class OWDocumentMap(TaskWidget):
    name = "Document Map"
    description = _("Read a map of documents: clusters named by their words, search and selection.")
    icon = "icons/documentmap.svg"
    priority = 100
    keywords = "document map, scatter plot, clusters, topics, 文档地图, 地图, 散点图, 聚类, 可视化"

    class Inputs:
        data = Input("Data", Table, default=True)
        data_subset = Input("Data Subset", Table)

    class Outputs:
        selected_data = Output("Selected Data", Table, default=True)
        annotated_data = Output(ANNOTATED_DATA_SIGNAL_NAME, Table)

    class Warning(TaskWidget.Warning):
        foreign_subset = Msg(_("Rows of the subset that are not in the data: {:,}"))

    settings_version = 2
    group_column = Setting(None, schema_only=True)
    find_by = Setting(Clusters.find, schema_only=True)
    group_count = Setting(Clusters.count, schema_only=True)
    group_names = Setting([], schema_only=True)
    detail = Setting(Clusters.detail, schema_only=True)
    label_words = Setting(Clusters.label_words)
    x_column = Setting(None, schema_only=True)
    y_column = Setting(None, schema_only=True)
    colour_column = Setting(None, schema_only=True)
    shape_column = Setting(None, schema_only=True)
    label_column = Setting(None, schema_only=True)
    size_column = Setting(None, schema_only=True)
    point_size = Setting(USUAL_LOOK["point_size"])
    opacity = Setting(USUAL_LOOK["opacity"])
    show_labels = Setting(True)
    show_legend = Setting(USUAL_LOOK["show_legend"])
    show_axes = Setting(USUAL_LOOK["show_axes"])
    selection = Setting({}, schema_only=True)

    buttons_area_orientation = Qt.Vertical
    graph_name = "figure"

    def __init__(self) -> None:
        super().__init__()
        open_large(self, 1340, 720)
        self.documents: Documents | None = None
        self.subset: Table | None = None
        self._lit: np.ndarray | None = None
        self.searching = SideJob(self, self._show_found)
        self.saving = SideJob(self, lambda _result: None, self.Error.not_saved)
        self._add_views()
        self.groups = GroupControls(self, self.commit.deferred, self._restyle)
        self.points = PointControls(self, self.commit.deferred, self._restyle)
        gui.rubber(self.controlArea)
        add_zoom_box(self)
        self.save_button = gui.button(
            self.controlArea, self, _("Save as Web Page…"), self._ask_to_save, autoDefault=False
        )
        self.set_data(None)

    def _add_views(self) -> None:
        self.graph = LabelledMap()
        self.graph.selection_made.connect(self._selection_made)
        self.view = MapView(self.graph)
        self.view.scene().sigMouseMoved.connect(self._hover)
        # Once the pointer rests, the scene would find no tooltip of its own and hide ours.
        self.view.scene().installEventFilter(HelpEventDelegate(lambda _event: True, self))
        self.name_editor = NameEditor(self.view)
        self.graph.label_double_clicked.connect(self._edit_name)
        self.name_editor.renamed.connect(self.rename)
        self.pane = ReadingPane()
        self.pane.query_changed.connect(lambda: self._search(bring_up=True))
        self.pane.search.returnPressed.connect(lambda: self._search(select=True))
        self.pane.similar_changed.connect(self._show_lit)
        splitter = QSplitter(Qt.Horizontal)
        splitter.addWidget(self.view)
        splitter.addWidget(self.pane)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([760, 250])
        self.mainArea.layout().addWidget(splitter)

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        if self.result_ is not None:
            self.selection = {}
        self.documents = None if data is None else Documents(data)
        self.result_ = None
        self._show_map()
        self.groups.offer(data)
        self.commit.now()

    @Inputs.data_subset
    def set_subset(self, subset: Table | None) -> None:
        self.subset = subset
        self._search()

    def make_job(self) -> Job | None:
        documents = self.documents
        axes = self.points.offer_axes(None if documents is None else documents.data)
        if documents is None:
            return None
        step = Clusters(
            self.detail,
            self.groups.chosen_column(),
            axes,
            self.label_words,
            self.find_by,
            self.group_count,
            self.group_names,
        )

        return partial(step.run, documents.data, documents=documents)

    def show_result(self, result: DocumentMap | None) -> None:
        self._show_map()
        self._send()

    def _show_map(self) -> None:
        result = self.result_
        xy = np.empty((0, 2)) if result is None else result.xy
        self._lit = None
        self.pane.set_documents(None, None)
        self.pane.set_rows(FOUND, np.arange(0))
        if not np.array_equal(xy, self.graph.xy, equal_nan=True):  # else keep the user's zoom
            self.graph.set_points(xy)
        self.graph.set_selected(selection.restored(self.selection, len(xy)))
        self.points.offer_styles(Domain([]) if result is None else result.table.domain)
        self.groups.show_count((self.group_count or 0) if result is None else result.count)
        self.name_editor.dismiss()
        self.save_button.setEnabled(result is not None)
        self.pane.set_rows(SELECTED, self._selected_rows())
        self.pane.set_rows(UNPLACED, np.arange(0) if result is None else result.unplaced())
        self._search()
        self._restyle()

    def _colour(self) -> Variable | None:
        automatic = automatic_colour(self.result_.table.domain, self.result_.column)
        offered = {name: c for name, c in self.points.columns.items() if c.is_primitive()}
        return chosen_colour(self.colour_column, offered, automatic)

    def _restyle(self) -> None:
        result, points = self.result_, self.points
        if result is None:
            self.view.show_sections([])
            return
        table = result.table
        figure = MapFigure(
            result.xy,
            colour_by(table, self._colour()),
            result.labels if self.show_labels else [],
            shape_by(table, points.chosen(points.shape)),
            scale_by(table, points.chosen(points.size)) * self.point_size / 100,
            self.opacity / 100,
            caption_by(table, points.chosen(points.caption)),
            list(map(shown_name, result.axes)) if self.show_axes else [],
            self.show_legend,
        )
        self.graph.show_figure(figure)
        self.view.show_sections(figure.sections())
        self.pane.set_documents(result.documents, figure.colouring)

    def figure(self) -> MapFigure | None:
        return None if self.result_ is None else self.graph.as_seen()

    def _edit_name(self, label: int, scene_position: QPointF) -> None:
        name = self.result_.column.values[self.result_.labelled[label]]
        self.name_editor.open(label, name, self.view.mapFromScene(scene_position))

    def rename(self, label: int, name: str) -> None:
        """`label` is a position among the labels. An empty name brings the found one back."""
        self.group_names = self.result_.renamed(label, name)
        self.commit.deferred()

    def _search(self, bring_up: bool = False, select: bool = False) -> None:
        query, result = self.pane.search.text(), self.result_
        if result is None or not query.strip():
            self.searching.cancel()
            self._light(None, bring_up)
        else:
            self.searching.run(lambda _progress: (result.documents.search(query), bring_up, select))

    def _show_found(self, outcome: tuple[np.ndarray, bool, bool] | None) -> None:
        found, bring_up, select = outcome or (None, False, False)
        self._light(found, bring_up)
        if found is not None and select:
            self.graph.select(np.flatnonzero(found))

    def _light(self, found: np.ndarray | None, bring_up: bool) -> None:
        """Light the documents that were found, or with no search, the subset."""
        in_subset, foreign = None, 0
        if self.result_ is not None and self.subset is not None:
            in_subset = np.isin(self.result_.table.ids, self.subset.ids)
            foreign = int((~np.isin(self.subset.ids, self.result_.table.ids)).sum())
        self.Warning.foreign_subset(foreign, shown=foreign > 0)
        self._lit = in_subset if found is None else found
        self.pane.set_rows(FOUND, np.flatnonzero([] if found is None else found), bring_up)

    def _show_lit(self) -> None:
        similar = self.pane.similar_rows()
        lit = self._lit if similar is None else np.isin(np.arange(len(self.graph.xy)), similar)
        self.graph.light(lit)

    def _selection_made(self) -> None:
        if self.result_ is not None:
            self.selection = selection.stored(self.graph.selected)
            self.pane.set_rows(SELECTED, self._selected_rows(), bring_up=True)
            self._send()

    def _selected_rows(self) -> np.ndarray:
        """A group's come most typical first, also after a few have been taken away."""
        selected = self.graph.selected
        for label in [] if self.result_ is None else self.result_.labels:
            rows = label.rows[selected[label.rows]]
            if len(label.rows) / 2 < len(rows) == selected.sum():
                return rows
        return np.flatnonzero(selected)

    def _send(self) -> None:
        if self.result_ is not None:
            table, rows = self.result_.table, self._selected_rows()
            self.Outputs.selected_data.send(table[rows] if len(rows) else None)
            self.Outputs.annotated_data.send(create_annotated_table(table, rows))

    def tooltip_at(self, scene_position: QPointF) -> str:
        if self.result_ is None:
            return ""
        rows = self.graph.rows_at(scene_position)
        reading = map_reading(self.result_.documents, rows, self.graph.colouring)
        text = "".join(reading.html(row, TOOLTIP_CHARACTERS) for row in rows[:1])
        if len(rows) > 1:
            text += "<small>{}</small>".format(_("More documents here: {:,}").format(len(rows) - 1))
        return text

    def _hover(self, scene_position: QPointF) -> None:
        dragging = QApplication.mouseButtons() != Qt.NoButton
        at = self.view.viewport().mapToGlobal(self.view.mapFromScene(scene_position))
        QToolTip.showText(at, "" if dragging else self.tooltip_at(scene_position), self.view)

    def page_html(self) -> str:
        """The map as it is styled now, as a web page that holds the documents' text."""
        return self._page_maker()()

    def _page_maker(self) -> Callable[[], str]:
        if self.result_ is None:
            raise ZhTextError(_("There is no map to save. Link some data first."))
        title = "" if self.captionTitle.startswith(self.name) else self.captionTitle
        sized_by = self.points.chosen(self.points.size)
        return map_page(self.result_, self.graph.figure, title, sized_by).html

    def _ask_to_save(self) -> None:
        folder = self.save_folder()
        path = QFileDialog.getSaveFileName(
            self, _("Save as Web Page"), str(folder / "map.html"), _("Web page") + " (*.html)"
        )[0]
        if not path:
            return
        self.Error.not_saved.clear()
        page = self._page_maker()
        self.saving.run(lambda _progress: write_file(path, page()))

    @classmethod
    def migrate_settings(cls, settings: dict, version: int) -> None:
        if version < 2:
            settings["find_by"] = "map"

    def send_report(self) -> None:
        result = self.result_
        if result is None:
            return
        self.report_figure()
        styles = {
            _("Colour"): self._colour(),
            _("Shape"): self.points.chosen(self.points.shape),
            _("Size"): self.points.chosen(self.points.size),
        }
        self.report_settings(
            [
                (_("Axes"), ", ".join(map(shown_name, result.axes))),
                *(
                    (style, _("none") if by is None else shown_name(by))
                    for style, by in styles.items()
                ),
                (_("Groups"), self.groups.described()),
            ]
        )
        sizes = [(html.escape(name), size) for name, size in result.group_sizes().items()]
        self.report_table([(_("Group"), _("Documents")), *sizes], header_rows=1)
