"""Marks in `Variable.attributes` by which later steps recognise what earlier ones made."""

from Orange.data import Variable

TEXT = "zhtext-text"
"""On each column of text to analyse: its place, from 1, in the order in which they are joined."""

TOKENS = "zhtext-tokens"
"""On the tokens column: the (first) text column that was cut; see `naming`."""

TERM = "zhtext-term"
"""On a term column: its kind, one of those below."""

WORD, WORD_NGRAM, CHARACTER, BUCKET = "word", "word n-gram", "character", "bucket"

EMBEDDING = "zhtext-embedding"
"""On each column of Embed. Such rows are compared by cosine, and an empty text's is all zeros."""

METHOD = "zhtext-method"
"""On a component column: the key of the reduction that made it, such as "umap"."""

THEME = "zhtext-theme"
"""On the categorical meta that holds each row's theme."""

CODE = "zhtext-code"
"""On each no/yes meta that says whether a row has one of the user's codes; see `naming`."""

SENTIMENT = "zhtext-sentiment"
"""On the numeric meta that holds each row's sentiment, from -1 to 1."""

POLARITY = "zhtext-polarity"
"""On the categorical meta whose values are negative, neutral and positive."""

UNPLACED = "zhtext-unplaced"
"""On the categorical meta that flags, with 1, the rows that a reduction could not place."""

NAMED = "zhtext-named"
"""On any other column whose name we chose, so that it is shown in the user's language."""

OWN_COLUMNS = "zhtext-own-columns"
"""In the attributes of a summary: the marks of our columns in the table it sums up, as JSON."""

NETWORK = "zhtext-network"
"""In the attributes of a table of links between words: its words and how they were counted."""

TREND = "zhtext-trend"
"""In the attributes of a table from Trends: the whole finding, as JSON."""


def named(column: Variable) -> Variable:
    """The column, marked as one whose name we chose."""
    column.attributes[NAMED] = True
    return column


def naming(name: str) -> str:
    """A mark's value that holds a name. Orange can't read a table back if one starts in Chinese."""
    return f"of:{name}"


def named_by(column: Variable, mark: str) -> str:
    return str(column.attributes.get(mark, "")).removeprefix("of:")


def is_embedding(column: Variable) -> bool:
    return EMBEDDING in column.attributes


def term_kind(column: Variable) -> str | None:
    return column.attributes.get(TERM)
