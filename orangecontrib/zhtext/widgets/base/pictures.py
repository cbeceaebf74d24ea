"""The Save Image dialog, and figures on the clipboard."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

from AnyQt.QtCore import QSettings, QSize, Qt, Signal
from AnyQt.QtGui import QImage, QPixmap
from AnyQt.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from ...core.runtime.errors import ZhTextError
from ...core.runtime.i18n import _
from ...core.runtime.user_folders import settings_folder
from ...figures.figure import Figure
from ...figures.fonts import missing_font
from ...figures.printing import FORMATS, WIDTH, WIDTHS, printed, save_figure
from ..controls.plain_text import label
from .jobs import SideJob

_PREVIEW = QSize(520, 400)
_KINDS = {
    "png": _("PNG at 300 dpi, for Word and slides"),
    "svg": _("SVG, sharp at any size"),
    "pdf": _("PDF, for journals and LaTeX"),
}


@dataclass
class Choices:
    """They are the user's, so they hold for every widget and workflow."""

    kind: str = FORMATS[0]
    width: float = WIDTH
    grey: bool = False

    @classmethod
    def remembered(cls) -> "Choices":
        store, usual = _store(), asdict(cls())
        return cls(**{k: store.value(k, v, type(v)) for k, v in usual.items()})

    def remember(self) -> None:
        for key, value in asdict(self).items():
            _store().setValue(key, value)


def _store() -> QSettings:
    return QSettings(str(settings_folder() / "images.ini"), QSettings.IniFormat)


def _image(figure: Figure, choices: Choices) -> QImage:
    return QImage.fromData(printed(figure, "png", choices.width, choices.grey))


def copy_figure(figure: Figure) -> None:
    """At the width and in the colours that were last chosen."""
    QApplication.clipboard().setImage(_image(figure, Choices.remembered()))


class SaveImageDialog(QDialog):
    failed = Signal(object)

    def __init__(self, parent: QWidget, figure: Figure, folder: Path) -> None:
        super().__init__(parent, windowTitle=_("Save Image"))
        self._figure, self._folder, chosen = figure, folder, Choices.remembered()
        self.preview = QLabel(alignment=Qt.AlignCenter, minimumSize=_PREVIEW)
        self.drawing = SideJob(self, self._show_preview, self.failed.emit)
        self.kind, self.colours = QComboBox(), QComboBox()
        for kind, name in _KINDS.items():
            self.kind.addItem(name, kind)
        self.kind.setCurrentIndex(max(self.kind.findData(chosen.kind), 0))
        self.colours.addItems([_("In colour"), _("Black and white")])
        self.colours.setCurrentIndex(chosen.grey)
        self.centimetres = QDoubleSpinBox(decimals=1, suffix=_(" cm"), keyboardTracking=False)
        self.centimetres.setRange(*WIDTHS)
        self.centimetres.setValue(chosen.width)
        self.centimetres.setToolTip(_("The text of an A4 page is about 14 cm wide; a column, 8."))
        self.colours.currentIndexChanged.connect(self._draw_preview)
        self.centimetres.valueChanged.connect(self._draw_preview)

        form = QFormLayout()
        form.addRow(_("Format:"), self.kind)
        form.addRow(_("Width:"), self.centimetres)
        form.addRow(_("Style:"), self.colours)
        buttons = QDialogButtonBox()
        self.save_button = buttons.addButton(_("Save…"), QDialogButtonBox.AcceptRole)
        self.copy_button = buttons.addButton(_("Copy"), QDialogButtonBox.ActionRole)
        buttons.addButton(_("Cancel"), QDialogButtonBox.RejectRole)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        self.copy_button.clicked.connect(self._copy)
        layout = QVBoxLayout(self)
        layout.addWidget(self.preview)
        if advice := missing_font():
            layout.addWidget(label(advice))
        layout.addLayout(form)
        layout.addWidget(buttons)
        self._draw_preview()

    def choices(self) -> Choices:
        grey = bool(self.colours.currentIndex())
        return Choices(self.kind.currentData(), self.centimetres.value(), grey)

    def _draw_preview(self) -> None:
        figure, choices = self._figure, self.choices()
        self.drawing.run(lambda _progress: _image(figure, choices))

    def _show_preview(self, image: QImage | None) -> None:
        if image is not None:
            scale = self.devicePixelRatioF()
            image = image.scaled(_PREVIEW * scale, Qt.KeepAspectRatio, Qt.SmoothTransformation)
            image.setDevicePixelRatio(scale)
            self.preview.setPixmap(QPixmap.fromImage(image))

    def _copy(self) -> None:
        self.choices().remember()
        copy_figure(self._figure)
        self.accept()

    def _save(self) -> None:
        choices = self.choices()
        ending = f".{choices.kind}"
        name = QFileDialog.getSaveFileName(
            self,
            _("Save Image"),
            str(self._folder / f"figure{ending}"),
            f"{choices.kind.upper()} (*{ending})",
        )[0]
        if not name:
            return
        path = Path(name if Path(name).suffix[1:].lower() in FORMATS else name + ending)
        replace(choices, kind=path.suffix[1:].lower()).remember()
        try:
            save_figure(self._figure, path, choices.width, choices.grey)
        except ZhTextError as error:
            self.failed.emit(error)
        self.accept()

    def done(self, result: int) -> None:
        self.drawing.shutdown()
        super().done(result)
        self.deleteLater()
