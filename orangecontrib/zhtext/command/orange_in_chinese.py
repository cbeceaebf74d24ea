"""Chinese for Orange's own window and for Qt's dialogs. Stock widgets keep their English."""

import sys
from importlib import import_module

import polib
from AnyQt.QtCore import QCoreApplication, QLibraryInfo, QTranslator
from orangecanvas.document.editlinksdialog import EditLinksDialog

from ..core.runtime import i18n

CATALOGUE = i18n.CATALOGUE.with_name("orange_zh_CN.po")

_PACKAGES = ("orangecanvas.", "orangewidget.", "Orange.canvas.")
_IMPORTED_LATER = ("orangewidget.report.owreport", "orangewidget.utils.saveplot")


def translate_orange(application: QCoreApplication) -> None:
    translator = QTranslator(application)
    folder = QLibraryInfo.location(QLibraryInfo.TranslationsPath)
    # PyQt5's wheel for Windows has only the second, which lacks the standard buttons.
    if not translator.load("qtbase_zh_CN", folder):
        translator.load("qt_zh_CN", folder)
    application.installTranslator(translator)

    # Orange has no hook for another language, and many of its texts never pass through Qt's.
    # Each of its modules looks them up in a list of its own.
    chinese = {entry.msgid: entry.msgstr for entry in polib.pofile(str(CATALOGUE))}
    for name in _IMPORTED_LATER:
        import_module(name)
    for name, module in list(sys.modules.items()):
        if name.startswith(_PACKAGES) and (texts := vars(module).get("_tr")):
            texts.m[:] = [chinese.get(text, text) for text in texts.m]
    # One of its buttons is missing from those lists.
    EditLinksDialog.tr = staticmethod(lambda text: chinese.get(text, text))
