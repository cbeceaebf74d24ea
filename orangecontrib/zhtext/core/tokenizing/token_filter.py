"""Which tokens stay, and under which spelling."""

import re
import unicodedata

from ..runtime.i18n import _
from .folding import fold_words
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

_WORD_CATEGORIES = {"Lo", "Ll", "Lu", "Nd", "Nl"}
_NUMBER = re.compile(r"[+-]?\d[\d.,:/%_+-]*")
_EMOJI = re.compile("[\u231a\u231b\u23e9-\u23fa\u2600-\u27bf\u2b50\u2b55\U0001f000-\U0001faff]")


class TokenFilter:
    """The word lists, folded like the text, and the filters."""

    def __init__(self, options: TokenizerOptions) -> None:
        self._options = options
        entries, self.problems = parse_user_words(options.user_words)
        self.user_words = dict(zip(fold_words(entries, options), entries.values(), strict=True))
        synonyms = options.read_synonyms()[0]
        variants, targets = fold_words(synonyms, options), fold_words(synonyms.values(), options)
        pairs = zip(variants, targets, strict=True)
        self._synonyms = follow_chains({old: new for old, new in pairs if old and new})
        stop, extra, keep = (
            set(fold_words(parse_stop_words(lines or ()), options))
            for lines in (options.stop_words, options.extra_stop_words, options.keep_words)
        )
        self._stop_words = (stop | extra) - keep
        self.phrases = {*self._synonyms, *self._synonyms.values(), *extra}
        """Entries that can only take effect if they are cut as one token."""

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
        if _NUMBER.fullmatch(token):
            return "number" if options.remove_numbers else None
        if not _WORD_CATEGORIES.isdisjoint(map(unicodedata.category, token)):
            return None
        if _EMOJI.match(token):
            return "emoji" if options.remove_emoji else None
        return "punctuation" if options.remove_punctuation else None
