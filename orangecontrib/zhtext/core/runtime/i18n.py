"""Translation of the text that users see.

The language is settled once, at import: by ZHTEXT_LANGUAGE, else by the user's stored choice, else
by the system. `make catalogue` brings the Chinese catalogue up to date with the source.
"""

import ctypes
import os
import plistlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from .user_folders import settings_folder

LANGUAGES = {"zh": "中文", "en": "English"}
VARIABLE = "ZHTEXT_LANGUAGE"
CATALOGUE = Path(__file__).parents[2] / "locale" / "zh_CN.po"
CHOICE_FILE = settings_folder() / "language"

_WINDOWS_CHINESE = 0x04  # the low ten bits of a language identifier, whatever the region


def _system_locale() -> str:
    if sys.platform == "win32":
        identifier = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return "zh" if identifier & 0x3FF == _WINDOWS_CHINESE else "en"
    if sys.platform == "darwin":
        # A program started from the Dock has no LANG.
        preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        try:
            return plistlib.loads(preferences.read_bytes())["AppleLanguages"][0]
        except (OSError, ValueError, LookupError):
            return "en"
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    return next(filter(None, map(os.environ.get, names)), "en")


def _stored_choice() -> str:
    try:
        return CHOICE_FILE.read_text(encoding="ascii")
    except (OSError, ValueError):
        return ""


def store_choice(language: str) -> None:
    """Speak this language from the next start on."""
    CHOICE_FILE.parent.mkdir(parents=True, exist_ok=True)
    CHOICE_FILE.write_text(language, encoding="ascii")


def preferred_language() -> str:
    """The language that a process started now would speak."""
    wishes = (os.environ.get(VARIABLE, ""), _stored_choice(), _system_locale())
    codes = (wish[:2].lower() for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), "en")


@cache
def _chinese() -> dict[str, str]:
    import polib

    entries = polib.pofile(str(CATALOGUE)).translated_entries()
    return {entry.msgid: entry.msgstr for entry in entries}


LANGUAGE = preferred_language()
_spoken = ContextVar("language", default=LANGUAGE)


def _(message: str) -> str:
    return _chinese().get(message, message) if spoken() == "zh" else message


def spoken() -> str:
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For a document in another language than the interface's. Other threads don't notice."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def respoken(text: str) -> str:
    """A constant that was translated at import, in the language that is spoken now."""
    if spoken() == LANGUAGE:
        return text
    # By identity, as two English texts may have the same Chinese.
    message = next((english for english, own in _chinese().items() if own is text), text)
    return _(message)
