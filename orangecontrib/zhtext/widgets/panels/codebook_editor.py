"""The box in which codes are typed, a line each."""

from collections.abc import Callable
from pathlib import Path

from AnyQt.QtCore import Signal
from AnyQt.QtGui import QTextCursor
from AnyQt.QtWidgets import QFileDialog, QGridLayout, QPlainTextEdit, QPushButton, QWidget

from ...core.runtime.errors import ZhTextError
from ...core.runtime.i18n import _
from ...steps import read_codebook, write_codebook
from ...steps.code_review import split_line, with_word
from ..controls.plain_text import label

_EXAMPLE = "早餐：早餐，早饭\n空间小：房间+小/窄\n价格：价格，贵-贵宾"


class CodebookEditor(QWidget):
    failed = Signal(str)
    """Why a file could not be read or written."""

    def __init__(self, text: str, folder: Callable[[], Path]) -> None:
        super().__init__()
        self._folder = folder
        self.edit = QPlainTextEdit(placeholderText=_EXAMPLE, tabChangesFocus=True)
        self.edit.setPlainText(text)
        hint = _(
            "A line for each code: its name, a colon, and its words.\n"
            "早餐，早饭 → either word\n"
            "房间+小/窄 → 房间, and also 小 or 窄\n"
            "苹果-手机 → 苹果, but not 手机"
        )
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(label(hint), 0, 0, 1, 2)
        layout.addWidget(self.edit, 1, 0, 1, 2)
        for column, (title, act) in enumerate(
            {_("Load…"): self._load, _("Save…"): self._save}.items()
        ):
            layout.addWidget(QPushButton(title, autoDefault=False, clicked=act), 2, column)

    def code_at_cursor(self) -> str:
        return split_line(self.edit.textCursor().block().text())[0]

    def add_word(self, code: str, word: str) -> None:
        """To the code's last line; with no such code, as a new one. Ctrl+Z takes it back."""
        lines = self.edit.toPlainText().split("\n")
        own = [at for at, line in enumerate(lines) if code and split_line(line)[0] == code]
        if own:
            lines[own[-1]] = with_word(lines[own[-1]], word)
        else:
            lines[len(lines) - (not lines[-1].strip()) :] = [with_word("", word)]
        self._replace("\n".join(lines))

    def load(self, path: str) -> None:
        """In the place of what was typed, which Ctrl+Z brings back."""
        try:
            self._replace(read_codebook(path))
        except ZhTextError as error:
            self.failed.emit(str(error))

    def save_as(self, path: str) -> None:
        try:
            write_codebook(self.edit.toPlainText(), path)
        except ZhTextError as error:
            self.failed.emit(str(error))

    def _replace(self, text: str) -> None:
        cursor, bar = QTextCursor(self.edit.document()), self.edit.verticalScrollBar()
        scrolled = bar.value()
        cursor.select(QTextCursor.Document)
        cursor.insertText(text)
        bar.setValue(scrolled)

    def _load(self) -> None:
        kinds = _("Codebooks (*.txt *.csv *.tsv *.xlsx *.xls);;All files (*)")
        title, folder = _("Load a codebook"), str(self._folder())
        if path := QFileDialog.getOpenFileName(self, title, folder, kinds)[0]:
            self.load(path)

    def _save(self) -> None:
        title, proposed = _("Save the codebook"), str(self._folder() / "codebook.txt")
        if path := QFileDialog.getSaveFileName(self, title, proposed, _("Text (*.txt)"))[0]:
            self.save_as(path if path.lower().endswith(".txt") else f"{path}.txt")
