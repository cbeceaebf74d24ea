"""A box in which a word list is typed, pasted or imported."""

from collections.abc import Callable, Sequence
from typing import Any

from AnyQt.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ...core.runtime.errors import ZhTextError
from ...core.runtime.i18n import _
from ...steps import read_word_list
from .plain_text import label


class WordEditor(QWidget):
    """Keeps its text in a setting of `widget`, so an imported file is never needed again."""

    def __init__(
        self, widget: Any, setting: str, title: str, hint: str, edited: Callable[[], None]
    ) -> None:
        super().__init__()
        self._widget, self._setting, self._edited = widget, setting, edited
        self.edit = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
        self.edit.setMinimumHeight(48)
        self.edit.setSizePolicy(QSizePolicy.Preferred, QSizePolicy.Ignored)
        self.edit.setPlainText(getattr(widget, setting))
        self.edit.textChanged.connect(self._store)
        self.problem = label()
        self.problem.hide()
        button = QPushButton(_("Import…"), autoDefault=False)
        button.clicked.connect(self._browse)
        head = QHBoxLayout()
        head.addWidget(label(title), 1)
        head.addWidget(button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addLayout(head)
        layout.addWidget(self.edit)
        layout.addWidget(self.problem)

    def lines(self) -> list[str]:
        return getattr(self._widget, self._setting).splitlines()

    def add(self, lines: Sequence[str]) -> None:
        present = set(self.lines())
        if new := [line for line in lines if line not in present]:
            self.edit.appendPlainText("\n".join(new))

    def remove(self, word: str) -> None:
        if word in self.lines():
            self.edit.setPlainText("\n".join(line for line in self.lines() if line != word))

    def set_listed(self, word: str, listed: bool) -> None:
        if listed:
            self.add([word])
        else:
            self.remove(word)

    def import_file(self, path: str) -> None:
        try:
            self.add(read_word_list(path))
        except ZhTextError as error:
            self.problem.setText(str(error))
            self.problem.show()

    def _browse(self) -> None:
        kinds = _("Word lists (*.txt *.csv *.dic *.dict);;All files (*)")
        if path := QFileDialog.getOpenFileName(self, _("Import a word list"), "", kinds)[0]:
            self.import_file(path)

    def _store(self) -> None:
        self.problem.hide()
        setattr(self._widget, self._setting, self.edit.toPlainText())
        self._edited()
