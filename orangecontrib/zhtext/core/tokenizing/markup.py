"""Removing what is not prose: HTML, URLs and @mentions."""

import html
import re

from .pieces import END
from .tokenizer_options import TokenizerOptions

URL = r"(?i:https?://|ftp://|www\.)[A-Za-z0-9._~:/?#@!$&*+,;=%-]*[A-Za-z0-9/=#_]"

# No pattern crosses the end of a document, or scans again what it has failed on.
_HTML = re.compile(
    rf"<(script|style)\b(?:[^<{END}]++|<(?!/?\1))*+</\1>"
    rf"|<!--(?:[^<{END}-]++|-(?!->)|<(?!!--))*+-->"
    rf"|<!doctype[^<>{END}]*+>"
    # A tag is bare or has an attribute with a value, so a<b且c>d and <Jane Eyre> stay.
    rf"|</?(?P<tag>[a-z][a-z0-9:-]*+)(?:[ \t\r\n][a-z0-9: \t\r\n-]*+=[^<>{END}]*+)? */?>",
    re.IGNORECASE | re.ASCII,
)
_INLINE_TAGS = {"a", "b", "em", "font", "i", "mark", "span", "strong", "sub", "sup", "u"}
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});")
_URL = re.compile(URL)
_MENTION = re.compile(r"[@＠](?<![A-Za-z0-9].)[\w-]{1,30}+(?![\w-])")


def _gap(match: re.Match[str]) -> str:
    # Search engines highlight a part of a word: <em>北京</em>大学.
    return "" if (match["tag"] or "").lower() in _INLINE_TAGS else "\n"


def strip_markup(text: str, options: TokenizerOptions) -> str:
    if options.remove_html and "<" in text:
        text = _HTML.sub(_gap, text)
    if options.remove_html and "&" in text:
        text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    if options.remove_urls and ("://" in text or "www." in text or "WWW." in text):
        text = _URL.sub("\n", text)
    if options.remove_mentions:
        text = _MENTION.sub("\n", text)
    return text
