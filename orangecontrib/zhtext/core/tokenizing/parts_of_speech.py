"""Parts of speech in plain words. A word has one, wherever it stands, as in jieba's dictionary."""

from ..runtime.i18n import _
from .engines import rjieba_instance

KINDS = {
    "noun": _("noun"),
    "verb": _("verb"),
    "adjective": _("adjective"),
    "adverb": _("adverb"),
    "name": _("person's name"),
    "place": _("place"),
    "organisation": _("organisation or brand"),
    "idiom": _("idiom"),
    "time": _("time"),
    "number": _("number or measure"),
    "foreign": _("foreign word"),
    "function": _("function word"),
    "other": _("other word"),
}

_TAGS = {
    "noun": "n ng vn an j s",
    "verb": "v vd vg vi vq",
    "adjective": "a ad ag b z",
    "adverb": "d df dg",
    "name": "nr nrfg nrt",
    "place": "ns",
    "organisation": "nt nz",
    "idiom": "i l",
    "time": "t tg",
    "number": "m mg mq q",
    "foreign": "eng",
    "function": "c e f h k o p r rg rr rz u ud ug uj ul uv uz y",
    "other": "g w x zg",
}
KIND_OF_TAG = {tag: kind for kind, tags in _TAGS.items() for tag in tags.split()}


def kind_of(word: str, unknown: str | None = None) -> str:
    """Tagging a finished token, not the text, is what keeps the tagger from moving boundaries."""
    rjieba = rjieba_instance()
    if unknown and not rjieba.has_word(word):
        return unknown
    tagged = rjieba.tag(word)
    if len(tagged) > 1 and max(word) < "\u2e80":
        return "foreign" if any(map(str.isalpha, word)) else "other"
    # The head of a Chinese compound comes last.
    return KIND_OF_TAG.get(tagged[-1][1], "other")
