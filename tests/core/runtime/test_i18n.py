import plistlib
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from AnyQt.QtWidgets import QMessageBox, QToolButton
from Orange.widgets.tests.base import GuiTest

from orangecontrib.zhtext.core.runtime import i18n
from orangecontrib.zhtext.widgets.owtfidf import OWTfIdf
from tests.support.processes import printed_by


@pytest.fixture(autouse=True)
def new_user(monkeypatch, tmp_path):
    for name in (i18n.VARIABLE, "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(i18n, "CHOICE_FILE", tmp_path / "settings" / "language")
    monkeypatch.setattr(i18n, "sys", SimpleNamespace(platform="linux"))


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_TW.UTF-8"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_CN:en"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "ZHTEXT_LANGUAGE": "fr"}, "zh"),
    ],
)
def test_linux_follows_the_locale(monkeypatch, environment, language):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert i18n.preferred_language() == language


@pytest.mark.parametrize(("identifier", "language"), [(0x804, "zh"), (0x404, "zh"), (0x409, "en")])
def test_windows_follows_the_display_language(monkeypatch, identifier, language):
    i18n.sys.platform = "win32"
    monkeypatch.setattr(i18n, "ctypes", Mock())
    i18n.ctypes.windll.kernel32.GetUserDefaultUILanguage.return_value = identifier
    assert i18n.preferred_language() == language


def test_macos_follows_the_first_preferred_language(monkeypatch, tmp_path):
    i18n.sys.platform = "darwin"
    monkeypatch.setattr(i18n.Path, "home", lambda: tmp_path)
    assert i18n.preferred_language() == "en"
    file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hans-CN"]}, fmt=plistlib.FMT_BINARY))
    assert i18n.preferred_language() == "zh"


def test_the_choice_beats_the_system_and_the_variable_beats_both(monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    i18n.store_choice("en")
    assert i18n.preferred_language() == "en"
    monkeypatch.setenv(i18n.VARIABLE, "zh")
    assert i18n.preferred_language() == "zh"


def test_a_stored_choice_translates_in_the_next_process(tmp_path):
    start = "from orangecontrib.zhtext.core.runtime import i18n; "
    speak = "print(i18n._('the saved workflow'), i18n._('not listed'))"
    printed_by(start + "i18n.store_choice('en')", home=tmp_path)  # whatever the system speaks
    before = printed_by(start + "i18n.store_choice('zh'); " + speak, home=tmp_path)
    assert before == "the saved workflow not listed"
    assert printed_by(start + speak, home=tmp_path) == "已保存的工作流 not listed"


class TestSwitch(GuiTest):
    def setUp(self):
        self.owner = OWTfIdf()
        self.addCleanup(self.owner.onDeleteWidget)
        self.menu = self.owner.findChild(QToolButton, "language-switch").menu()

    def choose(self, name):
        """The text of the message that appears, if any."""
        next(action for action in self.menu.actions() if action.text() == name).trigger()
        box = self.owner.findChild(QMessageBox)
        if box is None:
            return ""
        box.close()
        return box.text()

    def test_a_switch_is_stored_and_announced_in_both_languages(self):
        message = self.choose("中文")
        assert "重新启动" in message and "restart" in message
        self.menu.aboutToShow.emit()
        assert [action.text() for action in self.menu.actions() if action.isChecked()] == ["中文"]

    def test_the_present_language_needs_no_restart(self):
        assert self.choose("English") == ""

    def test_an_overriding_variable_is_named(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv(i18n.VARIABLE, "en")
            assert i18n.VARIABLE in self.choose("中文")

    def test_a_choice_that_cannot_be_stored_is_said(self):
        i18n.CHOICE_FILE.parent.touch()
        assert "could not be stored" in self.choose("中文")
