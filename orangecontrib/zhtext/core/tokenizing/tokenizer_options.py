"""Everything that decides how a text is cut."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from importlib.resources import files

from ..runtime.checks import check_choice
from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.options import UNBOUNDED, check_options, option
from .parts_of_speech import KINDS
from .word_lists import in_jieba_form, parse_synonyms

MODES = {
    "precise": _("Precise: each word once"),
    "search": _("Search: long words and their parts"),
    "full": _("Full: every possible word"),
    "characters": _("Single characters"),
    "segmented": _("Already segmented with spaces"),
}
_ENGINES = {"rjieba": _("rjieba (fast)"), "jieba": _("jieba (as in tutorials and papers)")}


@dataclass(kw_only=True)
class TokenizerOptions:
    engine: str = option("rjieba", _("Engine"), choices=_ENGINES)
    mode: str = option("precise", _("Mode"), choices=MODES)

    fold_width: bool = option(True, _("Full width to half width (５Ｇ → 5G)"))
    lowercase: bool = option(True, _("Lower case"))
    simplify: bool = option(True, _("Traditional to Simplified"))
    remove_punctuation: bool = option(True, _("Remove punctuation"))
    remove_urls: bool = option(True, _("Remove URLs"))
    remove_html: bool = option(True, _("Remove HTML tags"))
    remove_platform_text: bool = option(
        True,
        _("Remove what platforms add ([doge], 网页链接)"),
        _("Emoticon codes, stubs for links, videos and replies, and line breaks written as \\n."),
    )
    remove_emoji: bool = option(True, _("Remove emoji"))
    remove_numbers: bool = option(False, _("Remove numbers"))
    remove_mentions: bool = option(False, _("Remove @mentions"))
    min_length: int = option(1, _("Fewest characters in a word"), bounds=(0, UNBOUNDED))

    remove_phrases: Iterable[str] = ()
    """Taken out of the text before it is cut, such as a form's 外形外观：."""

    cut_off_at: Iterable[str] = ()
    """A text ends before the first of these phrases."""

    stop_words: Iterable[str] | None = None
    """None stands for the default list."""

    extra_stop_words: Iterable[str] = ()
    keep_words: Iterable[str] = ()
    """Exceptions to the stop words."""

    keep_negations: bool = option(
        True,
        _("Keep negations (不, 没有) even if listed"),
        _("Many stop lists hold 不 and 没有. Without them, 不干净 would be counted as 干净."),
    )

    user_words: Iterable[str] = ()
    """Words, or lines of a jieba dictionary."""

    synonyms: Mapping[str, str] | str = field(default_factory=dict)
    """Or rules as they are typed, a line each."""

    parts_of_speech: Iterable[str] | None = None
    """The keys of the kinds to keep; None keeps all."""

    rules: int = 2
    """1 stands for release 0.1's rules for script, numbers, HTML and dictionary words.

    The models that it saved must go on getting the tokens that they were trained on.
    """

    def read_synonyms(self) -> tuple[dict[str, str], list[str]]:
        """Each word with its replacement, and a message on the typed rules that are bad."""
        if isinstance(self.synonyms, str):
            return parse_synonyms(self.synonyms.splitlines())
        return dict(self.synonyms or {}), []

    def snapshot(self) -> "TokenizerOptions":
        """A checked copy of plain values, which later edits and releases leave unchanged."""
        copy = TokenizerOptions(
            **{each.name: getattr(self, each.name) for each in fields(TokenizerOptions)}
        )
        copy.user_words = tuple(map(in_jieba_form, _lines(self.user_words)))
        copy.remove_phrases = _lines(self.remove_phrases)
        copy.cut_off_at = _lines(self.cut_off_at)
        copy.extra_stop_words = _lines(self.extra_stop_words)
        copy.keep_words = _lines(self.keep_words)
        copy.synonyms = self.read_synonyms()[0]
        if self.stop_words is None:
            # Whoever lists IT or WHO as a word doesn't mean the pronoun.
            listed = {word.lower() for word in copy.user_words if word.isascii()}
            copy.stop_words = tuple(word for word in default_stop_words() if word not in listed)
        else:
            copy.stop_words = _lines(self.stop_words)
        check_options(self)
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
