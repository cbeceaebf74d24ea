"""What a code's words say: 早餐，早饭 (either), 房间+小/窄 (both), 苹果-手机 (without)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..tokenizing.word_lists import MAX_WORD_LENGTH

_SIGNS = str.maketrans("，、；;|｜\t\n＋＆／－—–（）“”「」＂\u3000\xa0", ',,,,,,,,+&/---()"""""  ')
_SPELT_SIGNS = {"OR": ",", "或": ",", "或者": ",", "AND": "+", "且": "+", "并且": "+", "NOT": "-"}
_SPELT = f"(?<![^ ])(?:{'|'.join(_SPELT_SIGNS)})(?![^ ])"
_LATIN = "[A-Za-z0-9À-ɏＡ-Ｚａ-ｚ０-９]"
# Latin words keep their spaces and signs: customer service, wi-fi, c++.
_WORD = rf'(?:[^ ,+&/()"-]|(?<={_LATIN})(?:(?: ++(?!{_SPELT})|-)(?={_LATIN})|\+\+))+'
_PIECE = re.compile(
    rf'"(?P<quoted>[^"]*)"?|(?P<apart> -(?! ))|(?P<sign>{_SPELT}|[,+&/()-])|(?P<word>{_WORD})'
)


@dataclass
class Rule:
    needed: list[list[str]]
    """A word of each list must be there."""
    barred: list[str]


def parse_rules(typed: str) -> list[Rule]:
    """A word that is barred after a comma or a space is barred from all the rules."""
    rules: list[Rule] = []
    for sign, words in _terms(typed):
        if sign in (",", " -") or not rules:
            rules.append(Rule([], []))
        if "-" in sign:
            rules[-1].barred += words
        else:
            rules[-1].needed.append(words)
    everywhere = [word for rule in rules if not rule.needed for word in rule.barred]
    return [Rule(rule.needed, rule.barred + everywhere) for rule in rules if rule.needed]


def as_typed(word: str) -> str:
    """What to type for just this word."""
    word = word.replace("_", " ").replace('"', " ").strip()
    whole = _PIECE.fullmatch(word.translate(_SIGNS))
    return word if whole and whole["word"] else f'"{word}"'


def _terms(entry: str) -> list[tuple[str, list[str]]]:
    """Lists of words of which any will do, each with the sign before it."""
    terms: list[tuple[str, list[str]]] = []
    sign, bracket = ",", None
    for kind, piece in _pieces(entry):
        if kind == "word":
            if terms and (sign == "/" or (bracket is not None and len(terms) > bracket)):
                terms[-1][1].append(piece)
            else:
                terms.append((sign if sign in ("+", "-", " -") else ",", [piece]))
            sign = ""
        elif piece in "()":
            bracket = len(terms) if piece == "(" else None
        elif bracket is not None and piece not in ",/":
            raise ZhTextError(
                _("Brackets can only hold words of which any will do, as in: 房间+(小，窄)")
            )
        else:
            sign = " -" if (sign, piece) == (",", "-") else piece
    return terms


def _pieces(entry: str) -> Iterator[tuple[str, str]]:
    for match in _PIECE.finditer(entry.translate(_SIGNS)):
        if sign := match["apart"] or match["sign"]:
            yield "sign", _SPELT_SIGNS.get(sign, sign).replace("&", "+")
        elif word := entry[slice(*match.span(match.lastgroup or 0))].strip():
            if len(word) > MAX_WORD_LENGTH:
                raise ZhTextError(
                    _("A word or phrase can have at most {} characters.").format(MAX_WORD_LENGTH)
                )
            yield "word", word
