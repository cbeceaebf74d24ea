"""Choosing a language model, and getting it onto this computer."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from AnyQt.QtWidgets import QComboBox, QFileDialog, QFormLayout, QLineEdit, QPushButton
from Orange.widgets import gui

from ...core.embedding.hub import DEFAULT_MODEL, DEFAULT_MODEL_BYTES, MIRROR
from ...core.runtime.i18n import _
from ...steps import language_models as models
from ..base import workflow_path
from ..controls.plain_text import label, tooltip


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.{int(size < 1e7)}f} MB"


class ModelBox:
    """Edits the widget's `model`, `folder`, `fallback_folder` and `mirror`.

    The network is used only after a press of `download_button`, which shows the size first.
    """

    def __init__(self, widget: Any) -> None:
        self._widget = widget
        self._sizes = {DEFAULT_MODEL: DEFAULT_MODEL_BYTES}
        box = gui.vBox(widget.controlArea, _("Language model"))
        self.name_edit, self.state = QLineEdit(minimumWidth=340), label()
        self.name_edit.editingFinished.connect(self._take_typed_name)
        box.layout().addWidget(self.name_edit)
        box.layout().addWidget(self.state)

        self.source = gui.vBox(box)
        self.mirror_combo = QComboBox(editable=True)
        self.mirror_combo.addItems(["", MIRROR])
        self.mirror_combo.lineEdit().setPlaceholderText(_("Hugging Face itself"))
        self.mirror_combo.setToolTip(_("In mainland China, choose the mirror, or type another."))
        self.mirror_combo.setCurrentText(widget.mirror)
        self.mirror_combo.currentTextChanged.connect(lambda text: setattr(widget, "mirror", text))
        form = QFormLayout(fieldGrowthPolicy=QFormLayout.AllNonFixedFieldsGrow)
        form.addRow(_("Download from"), self.mirror_combo)
        self.source.layout().addLayout(form)
        self.download_button = self._button(self.source, "", self._download)

        row = gui.hBox(box)
        self._button(row, _("Choose Folder…"), self._browse)
        self._button(row, _("Use the Default"), lambda: self.choose(DEFAULT_MODEL))
        self.copy_button = self._button(box, _("Copy to Hand Round…"), self._copy)
        self.copy_button.setToolTip(_("Puts the model in a folder, for computers with no network."))

    def _button(self, parent: Any, text: str, pressed: Callable[[], None]) -> QPushButton:
        return gui.button(parent, self._widget, text, callback=pressed, autoDefault=False)

    def model(self) -> str:
        """A hub name or a folder. A folder that was chosen before stands in for its namesake."""
        widget = self._widget
        if widget.folder:
            basedir = widget.workflowEnv().get("basedir")
            return str(workflow_path.locate(widget.folder, widget.fallback_folder, basedir))
        if models.has_libraries() and not models.is_present(widget.model):
            for other in filter(os.path.isdir, models.remembered()):
                if Path(other).name == Path(widget.model).name:
                    return other
        return widget.model

    def refresh(self, is_faulty: bool = False) -> None:
        model, usable = self.model(), models.has_libraries()
        present = usable and models.is_present(model) and not is_faulty
        self.name_edit.setText(model)
        self.name_edit.setToolTip(tooltip(model))
        self.copy_button.setEnabled(present)
        self.source.setVisible(usable and not present and not models.is_folder(model))
        self.download_button.setText(
            _("Download ({})").format(megabytes(self._sizes[model]))
            if model in self._sizes
            else _("Look Up Its Size")
        )
        self.state.setVisible(usable)
        self.state.setText(
            _("It is on this computer, and runs here. Your texts are sent nowhere.")
            if present
            else _("Download it once, or choose a folder that you were given.")
        )

    def choose(self, model: str) -> None:
        widget = self._widget
        widget.folder = widget.fallback_folder = ""
        if models.is_folder(model):
            self.store_folder(Path(model), widget.workflowEnv().get("basedir"))
            if os.path.isdir(model):
                models.remember(os.path.abspath(model))
        else:
            widget.model = model
        self.refresh()
        widget.commit.deferred()

    def store_folder(self, folder: Path, basedir: str | None) -> None:
        widget = self._widget
        widget.folder, widget.fallback_folder = workflow_path.stored_form(folder, basedir)

    def _take_typed_name(self) -> None:
        if (typed := self.name_edit.text().strip().strip('"')) != self.model():
            self.choose(typed or DEFAULT_MODEL)

    def _ask_for_folder(self) -> str:
        return QFileDialog.getExistingDirectory(self._widget, None, str(self._widget.save_folder()))

    def _browse(self) -> None:
        if folder := self._ask_for_folder():
            self.choose(folder)

    def _download(self) -> None:
        name, mirror = self.model(), self._widget.mirror
        if name in self._sizes:
            self._widget.run_errand(
                lambda progress: models.download_model(name, mirror, progress),
                lambda _folder: models.remember(name),
            )
        else:
            self._widget.run_errand(
                lambda progress: models.download_size(name, mirror, progress),
                lambda size: self._sizes.update({name: size}),
            )

    def _copy(self) -> None:
        model = self.model()
        if place := self._ask_for_folder():
            self._widget.run_errand(
                lambda progress: models.copy_model(model, place, progress),
                self._widget.Information.copied,
            )
