"""The Embed Documents widget."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from AnyQt.QtCore import QSize, Qt, QTimer
from AnyQt.QtWidgets import QHeaderView
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Msg

from ..core.embedding.hub import DEFAULT_MODEL
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.progress import Progress
from ..steps import language_models as models
from ..steps.embed import Embed, Embedded
from ..tables.shown_names import shown_choices
from ..tables.step import Result
from .base import workflow_path
from .base.jobs import Job, start_job
from .base.step import StepWidget
from .controls.listing_view import ListingView
from .controls.plain_text import label
from .panels.model_box import ModelBox, megabytes

PREVIEW_ROWS = 50


@dataclass
class _Shown(Result):
    embedded: Embedded
    pairs: tuple[list[str], list[str], list[float]]


class OWEmbed(StepWidget):
    name = "Embed Documents"
    description = _("Let a language model see which documents mean the same in other words.")
    icon = "icons/embed.svg"
    priority = 45
    keywords = "embedding, sentence, bert, language model, semantic, 嵌入, 句向量, 语义, 语言模型"

    class Information(StepWidget.Information):
        copied = Msg(_("The model is copied to {}"))

    model = Setting(DEFAULT_MODEL)
    folder = Setting("", schema_only=True)
    """Takes the place of `model`."""
    fallback_folder = Setting("", schema_only=True)
    mirror = Setting("")

    def __init__(self) -> None:
        super().__init__()
        self._after_errand: Callable[[Any], None] | None = None
        self.model_box = ModelBox(self)
        box = gui.hBox(self.controlArea, _("Vectors kept for next time"))
        box.setToolTip(_("No text is read twice by a model. The texts themselves are not kept."))
        self.cache_label = label()
        box.layout().addWidget(self.cache_label, 1)
        gui.button(box, self, _("Clear"), callback=self.clear_cache, autoDefault=False)
        gui.rubber(self.controlArea)

        self.summary, self.preview = label(), ListingView()
        self.summary.setTextInteractionFlags(Qt.TextSelectableByMouse)
        self.mainArea.layout().addWidget(self.summary)
        self.mainArea.layout().addWidget(self.preview, 1)
        self.show_result(None)

    def sizeHint(self) -> QSize:
        return QSize(1100, 560)

    def workflowEnvChanged(self, key: str, value: Any, oldvalue: Any) -> None:
        if key == "basedir" and self.folder:
            folder = workflow_path.locate(self.folder, self.fallback_folder, oldvalue)
            if folder.exists():
                self.model_box.store_folder(folder, value)

    def run_errand(self, job: Job, then: Callable[[Any], None]) -> None:
        """A download or a copy, with the widget's progress and Cancel. The data waits for it."""
        self.cancel()
        self.clear_messages()
        self._after_errand = then
        self.cancel_button.setEnabled(True)
        self.model_box.download_button.setEnabled(False)
        start_job(self, job)

    def _end_errand(self) -> Callable[[Any], None] | None:
        then, self._after_errand = self._after_errand, None
        self.model_box.download_button.setEnabled(True)
        return then

    def handleNewSignals(self) -> None:
        if self._after_errand is None:
            super().handleNewSignals()

    def on_done(self, result: Any) -> None:
        if (then := self._end_errand()) and result is not None:
            then(result)
            QTimer.singleShot(0, self._resume)  # Orange forbids a new task from here
        else:
            super().on_done(result)

    def _resume(self) -> None:
        self.commit.now()

    def on_exception(self, error: Exception) -> None:
        super().on_exception(error)
        self.model_box.refresh(is_faulty=isinstance(error, models.ModelError))

    def make_step(self) -> Embed:
        self._end_errand()
        self.model_box.refresh()
        return Embed(self.model_box.model())

    def job_for(self, step: Embed, data: Table) -> Job:
        def job(progress: Progress) -> _Shown:
            result = step.run(data, progress)
            return _Shown(result.table, result.remarks, result, result.closest(PREVIEW_ROWS))

        return job

    def show_result(self, result: _Shown | None) -> None:
        super().show_result(result)
        self.model_box.refresh()
        self.cache_label.setText(megabytes(models.vector_cache_size()))
        self.summary.setText(_advice() if result is None else _summary(result.embedded))
        if result is None:
            self.preview.show_columns({})
            return
        headers = _("Document"), _("The one most like it"), _("Likeness")
        self.preview.show_columns(dict(zip(headers, result.pairs, strict=True)))
        for column in 0, 1:
            self.preview.horizontalHeader().setSectionResizeMode(column, QHeaderView.Stretch)

    def clear_cache(self) -> None:
        try:
            models.clear_vector_cache()
        except ZhTextError as error:
            self.show_error(error)
        self.cache_label.setText(megabytes(models.vector_cache_size()))

    def send_report(self) -> None:
        items = [(_("Language model"), self.model_box.model())]
        if self.result_ is not None:
            embedded = self.result_.embedded
            items += [(_("Digest"), embedded.embedding.model.digest)]
            items += [(_("Columns"), _summary(embedded))]
        self.report_settings(items)


def _advice() -> str:
    if models.has_libraries():
        return _("Link TF-IDF Matrix here, and Themes or Dimensionality Reduction after it.")
    return models.how_to_install()


def _summary(result: Embedded) -> str:
    width, total = result.embedding.model.width, len(result.table.domain.attributes)
    message = (
        _("Each text ({columns}) is now {model} numbers from the model and {terms} from its terms.")
        if total > width
        else _(
            "Each text ({columns}) is now {model} numbers from the model. For better maps and "
            "themes, put TF-IDF Matrix before this widget."
        )
    )
    columns = ", ".join(shown_choices(result.table, result.columns).values())
    return message.format(columns=columns, model=width, terms=total - width)
