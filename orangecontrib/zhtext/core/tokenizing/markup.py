"""Removing what is not prose: HTML, URLs, @mentions, platforms' additions and chosen phrases."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import partial

from .pieces import END
from .platform_text import EMOTICON, ESCAPE, is_label, without_stubs
from .tokenizer_options import TokenizerOptions

URL = r"(?i:https?://|ftp://|www\.)[A-Za-z0-9._~:/?#@!$&*+,;=%-]*[A-Za-z0-9/=#_]"
DATE_AND_COLON = r" *[(（]?\d{4}[年./-]\d\d?[月./-]\d\d?日?(?: \d\d?:\d\d(?::\d\d)?)?[)）]? *[:：]"
"""As it follows the label of a reply: 宾馆反馈 2008年6月5日 ："""

Gap = Callable[[str, re.Match[str]], str]
"""Gives what stands in place of a match, from the key of the reason to remove it."""

# No pattern crosses the end of a document, or scans again what it has failed on.
_HTML = re.compile(
    rf"<(script|style)\b(?:[^<{END}]++|<(?!/?\1))*+</\1>"
    rf"|<!--(?:[^<{END}-]++|-(?!->)|<(?!!--))*+-->"
    rf"|<!doctype[^<>{END}]*+>"
    # A tag is bare or has an attribute with a value, so a<b且c>d and <Jane Eyre> stay.
    rf"|</?(?P<tag>[a-z][a-z0-9:-]*+)(?:[ \t\r\n][a-z0-9: \t\r\n-]*+=[^<>{END}]*+)? */?>",
    re.IGNORECASE | re.ASCII,
)
_XML = re.compile(rf"<(?:\?xml[^<>{END}]*+>|!\[CDATA\[)", re.IGNORECASE)
_INLINE_TAGS = {"a", "b", "em", "font", "i", "mark", "span", "strong", "sub", "sup", "u"}
_ENTITY_NAME = "(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});"
_ENTITY = re.compile(f"&{_ENTITY_NAME}")
_ESCAPED_AGAIN = re.compile(f"&(?:amp;){{1,4}}(?={_ENTITY_NAME})")
_ESCAPED_TAG = re.compile(r"&lt;(?:br ?/?|/?p|\?xml[^&<>\x1e]*+)&gt;", re.IGNORECASE)
_URL = re.compile(URL)
_MENTION = re.compile(r"[@＠](?<![A-Za-z0-9].)[\w-]{1,30}+(?![\w-])")

_FIRST_PLACEHOLDER = 0x100000
_PLACEHOLDER = re.compile("\n?([\U00100000-\U0010ffff])\n?")


def _line_break(reason: str, match: re.Match[str]) -> str:
    return "\n"


class Stripper:
    """A line break takes the place of what goes, so no word or n-gram spans it."""

    def __init__(self, options: TokenizerOptions) -> None:
        self._options = options
        endings, phrases = _any_of(options.cut_off_at), _any_of(options.remove_phrases)
        self._chosen = [
            (reason, re.compile(f"(?:{start}){rest}"))
            for reason, start, rest in (
                ("cut off", endings, f"[^{END}]*"),
                ("phrase", phrases, f"(?:{DATE_AND_COLON})?"),
            )
            if start
        ]

    def strip(self, text: str, gap: Gap = _line_break) -> str:
        options = self._options
        if options.remove_html:
            text = self._without_html(text, gap)
        for reason, pattern in self._chosen:
            text = pattern.sub(partial(gap, reason), text)
        if options.remove_platform_text:
            text = _without_platform_text(text, gap)
        if options.remove_urls and ("://" in text or "www." in text or "WWW." in text):
            text = _URL.sub(partial(gap, "url"), text)
        if options.remove_mentions:
            text = _MENTION.sub(partial(gap, "mention"), text)
        return text

    def cuts_off(self, text: str) -> bool:
        return any(reason == "cut off" and found.search(text) for reason, found in self._chosen)

    def explain(self, text: str) -> list[tuple[str, str | None]]:
        """The stretches of a short text in order, each with the reason why it goes, or None."""
        removed: dict[str, tuple[str, str | None]] = {}

        def remember(reason: str, match: re.Match[str]) -> str:
            placeholder = chr(_FIRST_PLACEHOLDER + len(removed))
            removed[placeholder] = _PLACEHOLDER.sub(" ", match[0]), reason
            return f"\n{placeholder}\n"

        parts = _PLACEHOLDER.split(self.strip(_PLACEHOLDER.sub(" ", text), remember))
        return [removed.get(part, (part, None)) for part in parts if part]

    def _without_html(self, text: str, gap: Gap) -> str:
        def tag_gap(match: re.Match[str]) -> str:
            # Search engines highlight a part of a word: <em>北京</em>大学.
            return "" if (match["tag"] or "").lower() in _INLINE_TAGS else gap("html", match)

        thorough = self._options.rules > 1
        if "<" in text:
            text = _HTML.sub(tag_gap, _XML.sub(partial(gap, "html"), text) if thorough else text)
        if "&" in text:
            if thorough:
                text = _ESCAPED_TAG.sub(partial(gap, "html"), _ESCAPED_AGAIN.sub("&", text))
            text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
        return text


def _without_platform_text(text: str, gap: Gap) -> str:
    if "\\" in text:
        text = ESCAPE.sub(partial(gap, "escape"), text)
    text = without_stubs(text, gap)
    if "[" in text:
        text = EMOTICON.sub(lambda code: code[0] if is_label(code) else gap("code", code), text)
    return text


def _any_of(phrases: Iterable[str]) -> str:
    """A pattern for the phrases in any width and letter case, the longest first."""
    typed = sorted(filter(None, map(str.strip, phrases)), key=len, reverse=True)
    return "|".join("".join(map(_any_form, phrase)) for phrase in typed)


def _any_form(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character)
    if len(plain) != 1 or not "!" <= plain <= "~":
        return re.escape(character)
    narrow = sorted({plain.lower(), plain.upper()})
    wide = [chr(ord(form) + 0xFEE0) for form in narrow]
    return f"[{re.escape(''.join([character, *narrow, *wide]))}]"
