"""Paragraphs, sentences, clauses and parts of even length. No word is lost or repeated."""

import re
from collections.abc import Iterator
from functools import cache

from ..tokenizing.markup import URL
from ..tokenizing.platform_text import EMOTICON, ESCAPED_BREAK
from ..tokenizing.tokenizer_options import default_stop_words

_BREAK = re.compile(rf"[\r\n\u2028\u2029\x85\f\v]|(?!\\t){ESCAPED_BREAK}|<(?i:br ?/?|/p)>")
_HAN = "[\u3400-\u9fff]"
_WHOLE = (
    rf"{URL}|《[^《》\n]{{1,40}}》|&#?\w{{2,8}};|#[^#\s]{{1,40}}#|[（(][^（()）\n]{{1,40}}[)）]"
)
_FULL_STOP = (
    r"[。！？!?｡]|(?<![….])(?:…|\.{3})[….]*+(?![，,、的等])"
    # A dot is a full stop beside Chinese, but not in 3.5, a.com, Mr. Li or J. K. Rowling.
    rf"|[.．](?<={_HAN}.)(?![0-9A-Za-z])|[.．](?<![0-9].)(?={_HAN})(?<![A-Z].)"
    r"|\.(?<![A-Z]\.)(?<![MD][rs]\.)(?<!Mrs\.)(?<!Prof\.)(?<!^\d\.)(?=[\"'”’]? +[\"“]?[A-Z])"
)
_PAUSE = (
    r"[，；;]|,(?!(?<=\d,)\d{3}(?!\d))|[~～](?![0-9])"
    # Many people type a space for a comma.
    rf"|(?<={_HAN}{_HAN})[ \u3000]++(?={_HAN}{_HAN})"
)
_TRAILING = (
    rf"(?:[。！？!?｡….，,；;~～”’」』）)\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]|{EMOTICON.pattern}"
    r"|[\"'](?!\w)| (?=[.…”’」』]))*+"
)
_SENTENCE_END = re.compile(rf"{_WHOLE}|(?P<end>{_FULL_STOP}){_TRAILING}")
_CLAUSE_END = re.compile(rf"{_WHOLE}|(?P<end>{_FULL_STOP}|{_PAUSE}){_TRAILING}")
_WORD = re.compile(r"[^\W_]+")
_LONGEST_CONNECTIVE = 8


def paragraphs(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _BREAK.split(text))))


def sentences(text: str) -> list[str]:
    return [part.strip() for line in paragraphs(text) for part in _parts(line, _SENTENCE_END)]


def clauses(text: str) -> list[str]:
    return [part.strip() for line in paragraphs(text) for part in _parts(line, _CLAUSE_END)]


def lengths(text: str, most: int) -> list[str]:
    """Each part has as many whole sentences as fit in `most` characters."""
    parts = [""]
    for line in paragraphs(text):
        joint = "\n"
        for piece in _pieces(line, most):
            if parts[-1] and len(parts[-1]) + len(joint) + len(piece) <= most:
                parts[-1] += joint + piece
            else:
                parts.append(piece)
            joint = ""
    return list(filter(None, map(str.strip, parts)))


def _pieces(line: str, most: int) -> Iterator[str]:
    for sentence in _parts(line, _SENTENCE_END):
        for clause in [sentence] if len(sentence) <= most else _parts(sentence, _CLAUSE_END):
            start = 0
            while start < len(clause):
                end = start + most
                if end < len(clause):
                    end = clause.rfind(" ", start, end) + 1 or end
                yield clause[start:end]
                start = end


def _parts(line: str, ends: re.Pattern[str]) -> list[str]:
    """Bare punctuation, and a bare connective such as 但是, join the part that follows."""
    edges, scanned = [0], 0
    for match in ends.finditer(line):
        if match["end"]:
            if _says_something(line[scanned : match.end()], match["end"]):
                edges.append(match.end())
            scanned = match.end()
    if len(edges) > 1 and not _WORD.search(line, edges[-1]):
        edges.pop()
    return [line[start:end] for start, end in zip(edges, [*edges[1:], len(line)], strict=True)]


def _says_something(part: str, end: str) -> bool:
    if len(part) > _LONGEST_CONNECTIVE or end not in "，,":
        return bool(_WORD.search(part))
    return not _function_words().issuperset(_WORD.findall(part))


@cache
def _function_words() -> set[str]:
    # 可以 is a verdict in a review.
    return set(default_stop_words()) - {"可以"}
