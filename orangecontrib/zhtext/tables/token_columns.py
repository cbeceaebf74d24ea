"""The column of tokens."""

from Orange.data import Domain, Variable

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from . import marks
from .derived import derivation_of


def tokens_column(domain: Domain) -> Variable:
    """The latest column of tokens."""
    texts = [column for column in reversed(domain.metas) if column.is_string]
    marked = [column for column in texts if marks.TOKENS in column.attributes]
    for column in marked or [column for column in texts if column.name == "tokens"]:
        return column
    raise ZhTextError(_("The data has no tokens. Put Chinese Tokenizer before this widget."))


def names_cut_into(tokens: Variable) -> list[str]:
    """The names of the text columns behind a column of tokens."""
    if derivation := derivation_of(tokens):
        return [column.name for column in derivation.texts]
    return [marks.named_by(tokens, marks.TOKENS)]
