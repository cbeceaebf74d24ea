"""Document Map."""

import html
from collections.abc import Callable
from functools import partial

import numpy as np
from AnyQt.QtCore import QPointF, Qt
from AnyQt.QtWidgets import (
    QApplication,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QSlider,
    QSplitter,
    QToolTip,
)
from Orange.data import Table, Variable
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.annotated_data import ANNOTATED_DATA_SIGNAL_NAME, create_annotated_table
from Orange.widgets.visualize.utils.plotutils import HelpEventDelegate
from Orange.widgets.widget import Input, Msg, Output

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import declared
from ..core.runtime.progress import Progress, stage
from ..core.runtime.writing import write_file
from ..core.themes.ward import DETAILS
from ..figures.map_page import map_page
from ..steps.map_clusters import Clusters, DocumentMap, axis_choices, default_axes
from ..tables.documents import Documents
from ..tables.groups import categorical_columns, plain_columns
from .base import selection
from .base.jobs import Job, SideJob
from .base.task import TaskWidget
from .base.window import open_large
from .controls.key_combo import KeyCombo
from .controls.option_controls import option_control
from .controls.reading_pane import FOUND, SELECTED, UNPLACED, ReadingPane, document_html
from .controls.zoom_box import add_zoom_box
from .plots.colouring import chosen_colour, colour_by, colour_choices, scale_by
from .plots.map_labels import LabelledMap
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

    group_column = Setting(None, schema_only=True)
    detail = Setting(Clusters.detail, schema_only=True)
    label_words = Setting(Clusters.label_words)
    x_column = Setting(None, schema_only=True)
    y_column = Setting(None, schema_only=True)
    colour_column = Setting(None, schema_only=True)
    size_column = Setting(None, schema_only=True)
    point_size = Setting(100)
    opacity = Setting(80)
    show_labels = Setting(True)
    show_legend = Setting(True)
    show_axes = Setting(False)
    selection = Setting({}, schema_only=True)

    buttons_area_orientation = Qt.Vertical
    graph_name = "view.sceneObj"

    def __init__(self) -> None:
        super().__init__()
        open_large(self, 1340, 720)
        self.documents: Documents | None = None
        self.subset: Table | None = None
        self.columns: dict[str, Variable] = {}
        self.searching = SideJob(self, self._show_found)
        self.saving = SideJob(self, lambda _result: None, self.Error.not_saved)
        self._add_views()
        self._add_group_controls()
        self._add_point_controls()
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
        self.pane = ReadingPane()
        self.pane.query_changed.connect(lambda: self._search(bring_up=True))
        self.pane.search.returnPressed.connect(lambda: self._search(select=True))
        splitter = QSplitter(Qt.Horizontal)
        splitter.addWidget(self.view)
        splitter.addWidget(self.pane)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([760, 250])
        self.mainArea.layout().addWidget(splitter)

    def _add_form(self, title: str) -> QFormLayout:
        form = QFormLayout(fieldGrowthPolicy=QFormLayout.AllNonFixedFieldsGrow, verticalSpacing=4)
        gui.widgetBox(self.controlArea, title, orientation=form)
        return form

    def _add_slider(self, setting: str, least: int, most: int, callback: Callable) -> QSlider:
        slider = QSlider(Qt.Horizontal, minimum=least, maximum=most, value=getattr(self, setting))
        slider.valueChanged.connect(lambda value: setattr(self, setting, value))
        slider.valueChanged.connect(lambda: callback())
        self.connect_control(setting, slider.setValue)
        return slider

    def _add_group_controls(self) -> None:
        refit = self.commit.deferred
        form = self._add_form(_("Groups"))
        self.group_combo = KeyCombo(self, "group_column", {}, refit)
        form.addRow(self.group_combo)
        self.detail_slider = self._add_slider("detail", DETAILS[0], DETAILS[-1], refit)
        self.detail_slider.setPageStep(1)
        scale = QHBoxLayout()
        for part in (QLabel(_("Coarser")), self.detail_slider, QLabel(_("Finer"))):
            scale.addWidget(part)
        form.addRow(scale)
        words = declared(Clusters)["label_words"]
        form.addRow(
            gui.checkBox(None, self, "show_labels", words.label, callback=self._restyle),
            option_control(self, words, "label_words", refit),
        )

    def _add_point_controls(self) -> None:
        form = self._add_form(_("Points"))
        self.x_combo = KeyCombo(self, "x_column", {}, self.commit.deferred)
        self.y_combo = KeyCombo(self, "y_column", {}, self.commit.deferred)
        self.colour_combo = KeyCombo(self, "colour_column", {}, self._restyle)
        self.size_combo = KeyCombo(self, "size_column", {}, self._restyle)
        form.addRow(_("Axis x:"), self.x_combo)
        form.addRow(_("Axis y:"), self.y_combo)
        form.addRow(_("Colour:"), self.colour_combo)
        form.addRow(_("Size:"), self.size_combo)
        form.addRow(_("Symbol size:"), self._add_slider("point_size", 40, 300, self._restyle))
        form.addRow(_("Opacity:"), self._add_slider("opacity", 10, 100, self._restyle))
        form.addRow(
            gui.checkBox(None, self, "show_legend", _("Legend"), callback=self._restyle),
            gui.checkBox(None, self, "show_axes", _("Axes"), callback=self._restyle),
        )

    @Inputs.data
    def set_data(self, data: Table | None) -> None:
        if self.result_ is not None:
            self.selection = {}
        self.documents = None if data is None else Documents(data)
        self.result_ = None
        self._show_map()
        groups = [] if data is None else categorical_columns(data.domain)
        self.group_combo.set_labels({None: _("Find clusters")} | {c.name: c.name for c in groups})
        self.commit.now()

    @Inputs.data_subset
    def set_subset(self, subset: Table | None) -> None:
        self.subset = subset
        self._search()

    def make_job(self) -> Job | None:
        documents = self.documents
        for combo in (self.x_combo, self.y_combo):
            combo.set_labels({})
        if documents is None:
            return None
        groups = [column.name for column in categorical_columns(documents.data.domain)]
        group = self.group_column if self.group_column in groups else None
        self.detail_slider.setEnabled(group is None)
        step = Clusters(self.detail, group, self._offer_axes(documents.data), self.label_words)

        def job(progress: Progress) -> DocumentMap:
            result = step.run(documents.data, stage(progress, 0, 0.8), documents)
            documents.texts(stage(progress, 0.8, 1))
            return result

        return job

    def _offer_axes(self, data: Table) -> list[str]:
        names = [column.name for column in axis_choices(data.domain)]
        x = self.x_column if self.x_column in names else names[0]
        y = self.y_column
        if y not in names:
            y = next((name for name in default_axes(data.domain) if name != x), x)
        for combo, name in ((self.x_combo, x), (self.y_combo, y)):
            combo.set_labels({name: name for name in names})
            combo.setCurrentIndex(names.index(name))
        return [x, y]

    def show_result(self, result: DocumentMap | None) -> None:
        self._show_map()
        self._send()

    def _show_map(self) -> None:
        result = self.result_
        xy = np.empty((0, 2)) if result is None else result.xy
        self.pane.set_documents(None, None)
        self.pane.set_rows(FOUND, np.arange(0))
        if not np.array_equal(xy, self.graph.xy, equal_nan=True):  # else keep the user's zoom
            self.graph.set_points(xy)
        self.graph.set_selected(selection.restored(self.selection, len(xy)))
        offered = [] if result is None else plain_columns(result.table.domain)
        self.columns = {column.name: column for column in offered}
        self.colour_combo.set_labels(colour_choices(self.columns))
        numeric = {column.name: column.name for column in offered if column.is_continuous}
        self.size_combo.set_labels({None: _("(Same size)")} | numeric)
        self.save_button.setEnabled(result is not None)
        self.pane.set_rows(SELECTED, np.flatnonzero(self.graph.selected))
        self.pane.set_rows(UNPLACED, np.arange(0) if result is None else result.unplaced())
        self._search()
        self._restyle()

    def _colour(self) -> Variable | None:
        automatic = next(iter(self.result_.table.domain.class_vars), self.result_.column)
        return chosen_colour(self.colour_column, self.columns, automatic)

    def _restyle(self) -> None:
        result = self.result_
        self.graph.label_layer.show_labels(result.labels if result and self.show_labels else [])
        self.graph.show_axes([c.name for c in result.axes] if result and self.show_axes else [])
        if result is None:
            self.view.show_legend([])
            return
        colouring = colour_by(result.table, self._colour())
        scale = scale_by(result.table, self.columns.get(self.size_column)) * self.point_size / 100
        self.graph.set_style(colouring, scale, self.opacity / 100)
        self.view.show_legend(colouring.legend() if self.show_legend else [])
        self.pane.set_documents(result.documents, colouring)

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
        self.graph.light(in_subset if found is None else found)
        self.pane.set_rows(FOUND, np.flatnonzero([] if found is None else found), bring_up)

    def _selection_made(self) -> None:
        if self.result_ is not None:
            self.selection = selection.stored(self.graph.selected)
            self.pane.set_rows(SELECTED, np.flatnonzero(self.graph.selected), bring_up=True)
            self._send()

    def _send(self) -> None:
        if self.result_ is not None:
            table, rows = self.result_.table, np.flatnonzero(self.graph.selected)
            self.Outputs.selected_data.send(table[rows] if len(rows) else None)
            self.Outputs.annotated_data.send(create_annotated_table(table, rows))

    def tooltip_at(self, scene_position: QPointF) -> str:
        if self.result_ is None:
            return ""
        rows = self.graph.rows_at(scene_position)
        text = "".join(
            document_html(self.result_.documents, row, self.graph.colouring) for row in rows[:1]
        )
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
        result, colouring = self.result_, self.graph.colouring
        if result is None:
            raise ZhTextError(_("There is no map to save. Link some data first."))
        return partial(
            map_page,
            self.captionTitle or self.name,
            result.xy,
            self.graph.sizes,
            colouring.codes,
            (colouring.colours, colouring.names),
            self.graph.label_layer.labels,
            result.documents.texts(),
        )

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

    def send_report(self) -> None:
        result = self.result_
        if result is None:
            return
        self.report_plot()
        colour, size = self._colour(), self.columns.get(self.size_column)
        self.report_settings(
            [
                (_("Axes"), ", ".join(axis.name for axis in result.axes)),
                (_("Colour"), _("none") if colour is None else colour.name),
                (_("Size"), _("none") if size is None else size.name),
                (_("Groups"), self.group_combo.currentText()),
            ]
        )
        sizes = [(html.escape(name), size) for name, size in result.group_sizes().items()]
        self.report_table([(_("Group"), _("Documents")), *sizes], header_rows=1)
