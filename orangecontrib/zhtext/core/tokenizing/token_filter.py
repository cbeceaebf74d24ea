"""Which tokens stay, and under which spelling."""

import re
import unicodedata
from collections.abc import Iterable

from ..runtime.i18n import _
from .folding import spellings_of
from .numerals import DATE
from .parts_of_speech import kind_of
from .tokenizer_options import TokenizerOptions
from .word_lists import follow_chains, parse_stop_words, parse_user_words

REASONS = {
    "space": _("White space"),
    "stop word": _("Stop word"),
    "punctuation": _("Punctuation"),
    "emoji": _("Emoji"),
    "number": _("Number"),
    "short": _("Too short"),
    "part of speech": _("Its part of speech is not kept"),
}
STRETCH_REASONS = {
    "html": _("HTML"),
    "url": _("Web address"),
    "mention": _("@mention"),
    "code": _("Emoticon code or topic mark"),
    "link": _("Stub for a link"),
    "video": _("Stub for a video or picture"),
    "reply": _("Stub for a reply or repost"),
    "more": _("Button to show the full text"),
    "escape": _("Escaped line break or space"),
    "phrase": _("Phrase to remove"),
    "cut off": _("Cut off"),
}
"""Why a stretch of text goes before it is cut into tokens."""

_NEGATIONS = """
不 没 没有 无 非 未 别 莫 勿 甭 不是 不能 不会 不要 不用 不得 不可 不必 不够 不太 不大 不再
不曾 不怎么 不行 不好 不对 不如 不敢 不足 不满 从不 从未 从没 并不 并非 并没 并没有 并无 毫不
毫无 绝不 决不 绝非 决非 未必 未能 尚未 无法 没法 难以 唔 冇 沒 沒有 無 別 no not nor
never none neither nothing nobody cannot without
"""
NEGATIONS = frozenset(_NEGATIONS.split())

_WORD_CATEGORIES = {"Lo", "Ll", "Lu", "Nd", "Nl"}
_NUMBER = re.compile(r"[+-]?\d[\d.,:/%_+-]*")
_EMOJI = re.compile("[\u231a\u231b\u23e9-\u23fa\u2600-\u27bf\u2b50\u2b55\U0001f000-\U0001faff]")


def is_negation(word: str) -> bool:
    return word.lower() in NEGATIONS or word.lower().endswith("n't")


class TokenFilter:
    """The word lists, folded like the text, and the filters."""

    def __init__(self, options: TokenizerOptions) -> None:
        self._options = options
        entries, self.problems = parse_user_words(options.user_words)
        self.user_words = {
            spelling: kind
            for spellings, kind in zip(
                spellings_of(entries, options), entries.values(), strict=True
            )
            for spelling in spellings
        }
        synonyms = options.read_synonyms()[0]
        variants, targets = (spellings_of(side, options) for side in (synonyms, synonyms.values()))
        pairs = zip(variants, targets, strict=True)
        self._synonyms = follow_chains(
            {old: new[0] for olds, new in pairs for old in olds if old and new[0]}
        )
        stop, extra, keep = map(
            self._listed, (options.stop_words, options.extra_stop_words, options.keep_words)
        )
        self._stop_words = (stop | extra) - keep
        self.spared = (
            sorted(filter(is_negation, self._stop_words)) if options.keep_negations else []
        )
        """The negations that stay although they are listed as stop words."""
        self._stop_words.difference_update(self.spared)
        extra.difference_update(self.spared)
        self.phrases = {*self._synonyms, *self._synonyms.values(), *extra}
        """Entries that can only take effect if they are cut as one token."""

    def _listed(self, lines: Iterable[str] | None) -> set[str]:
        return set().union(*spellings_of(parse_stop_words(lines or ()), self._options))

    def judge(self, token: str) -> tuple[str, str | None]:
        """The token as it is written in the output, and the key of the reason to remove it."""
        options = self._options
        key = token.lower()
        if key in self._stop_words:
            return token, "stop word"
        if key in self._synonyms:
            token = key = self._synonyms[key]
            if key in self._stop_words:
                return token, "stop word"
        if not token.isalpha():
            if not token.strip():
                return token, "space"
            token = token.replace(" ", "_")
            if token.lower() in self._stop_words:
                return token, "stop word"
            if key not in self.user_words and (reason := self._unwanted_symbols(token)):
                return token, reason
        if len(token) < options.min_length:
            return token, "short"
        if options.parts_of_speech and self.kind(token) not in options.parts_of_speech:
            return token, "part of speech"
        return token, None

    def kind(self, word: str) -> str:
        """The part of speech. A user's word that has no tag, and is new, counts as a noun."""
        key = word.lower().replace("_", " ")
        if key in self.user_words:
            return self.user_words[key] or kind_of(word, unknown="noun")
        return kind_of(word)

    def _unwanted_symbols(self, token: str) -> str | None:
        options = self._options
        if _NUMBER.fullmatch(token) or (options.rules > 1 and DATE.fullmatch(token)):
            return "number" if options.remove_numbers else None
        if not _WORD_CATEGORIES.isdisjoint(map(unicodedata.category, token)):
            return None
        if _EMOJI.match(token):
            return "emoji" if options.remove_emoji else None
        return "punctuation" if options.remove_punctuation else None
