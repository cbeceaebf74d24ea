"""The switch between Chinese and English in a widget's status bar."""

from functools import partial

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QMenu, QMessageBox, QToolButton
from Orange.widgets.widget import OWWidget

from ...core.runtime import i18n

# In both languages at once: whoever needs the switch can't read the present one.
_TITLE = "界面语言 / Language"
_RESTART = "重新启动 Orange 后生效。\nThis takes effect when you restart Orange."
_OVERRIDDEN = (
    "环境变量 {0} 优先于此选择。请删除它，再重新启动 Orange。\n"
    "The environment variable {0} overrides this choice. Remove it, then restart Orange."
)
_NOT_STORED = "无法保存此选择。\nThe choice could not be stored.\n\n{}"


def add_language_switch(widget: OWWidget) -> None:
    button = QToolButton(
        objectName="language-switch",
        text=" / ".join(i18n.LANGUAGES.values()),
        toolTip=_TITLE,
        popupMode=QToolButton.InstantPopup,
        focusPolicy=Qt.TabFocus,
        styleSheet="QToolButton { border: none } QToolButton::menu-indicator { image: none }",
    )
    menu = QMenu(button)
    for language, name in i18n.LANGUAGES.items():
        action = menu.addAction(name)
        action.setData(language)
        action.setCheckable(True)
    menu.aboutToShow.connect(partial(_tick_choice, menu))
    menu.triggered.connect(lambda action: _choose(button, action.data()))
    button.setMenu(menu)
    widget.statusBar().addPermanentWidget(button)


def _tick_choice(menu: QMenu) -> None:
    for action in menu.actions():
        action.setChecked(action.data() == i18n.preferred_language())


def _choose(button: QToolButton, language: str) -> None:
    try:
        i18n.store_choice(language)
    except OSError as error:
        text = _NOT_STORED.format(error)
    else:
        if i18n.preferred_language() != language:
            text = _OVERRIDDEN.format(i18n.VARIABLE)
        elif language != i18n.LANGUAGE:
            text = _RESTART
        else:
            return
    box = QMessageBox(QMessageBox.Information, _TITLE, text, QMessageBox.Ok, button.window())
    box.setAttribute(Qt.WA_DeleteOnClose)
    box.open()
