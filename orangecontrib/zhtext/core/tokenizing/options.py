"""Everything that decides how a text is cut."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from importlib.resources import files

from ..checks import check_choice
from ..errors import ZhTextError
from ..i18n import _
from .engines import ENGINES
from .parts_of_speech import KINDS

MODES = ("precise", "search", "full", "characters", "segmented")


@dataclass(kw_only=True)
class Options:
    engine: str = "rjieba"
    mode: str = "precise"

    fold_width: bool = True
    lowercase: bool = True
    simplify: bool = True
    remove_punctuation: bool = True
    remove_urls: bool = True
    remove_html: bool = True
    remove_emoji: bool = True
    remove_numbers: bool = False
    remove_mentions: bool = False
    min_length: int = 1

    stop_words: Iterable[str] | None = None
    """None stands for the default list."""

    extra_stop_words: Iterable[str] = ()
    keep_words: Iterable[str] = ()
    """Exceptions to the stop words."""

    user_words: Iterable[str] = ()
    """Words, or lines of a jieba dictionary."""

    synonyms: Mapping[str, str] = field(default_factory=dict)
    parts_of_speech: Iterable[str] | None = None
    """The keys of the kinds to keep; None keeps all."""

    def snapshot(self) -> "Options":
        """A checked copy of plain values, which later edits and releases leave unchanged."""
        copy = Options(**{option.name: getattr(self, option.name) for option in fields(Options)})
        copy.user_words = _lines(self.user_words)
        copy.extra_stop_words = _lines(self.extra_stop_words)
        copy.keep_words = _lines(self.keep_words)
        copy.synonyms = dict(self.synonyms or {})
        if self.stop_words is None:
            # Whoever lists IT or WHO as a word doesn't mean the pronoun.
            listed = {word.lower() for word in copy.user_words if word.isascii()}
            copy.stop_words = tuple(word for word in default_stop_words() if word not in listed)
        else:
            copy.stop_words = _lines(self.stop_words)
        check_choice("engine", self.engine, ENGINES)
        check_choice("mode", self.mode, MODES)
        if self.parts_of_speech is not None:
            copy.parts_of_speech = _lines(self.parts_of_speech)
            if not copy.parts_of_speech:
                raise ZhTextError(_("No part of speech is kept. Choose at least one."))
            for kind in copy.parts_of_speech:
                check_choice("parts_of_speech", kind, KINDS)
        return copy


def default_stop_words() -> list[str]:
    lines = files(__package__).joinpath("stop_words.txt").read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def _lines(entries: Iterable[str] | None) -> tuple[str, ...]:
    if isinstance(entries, str):
        return tuple(entries.splitlines())
    if isinstance(entries, set | frozenset):
        return tuple(sorted(entries))
    return () if entries is None else tuple(entries)
