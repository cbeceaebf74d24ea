"""Table in, Table out: the scripting interface."""

from ..core.errors import ZhTextError
from .clusters import Clusters
from .comparison import compare_reductions
from .export import write_table
from .filtering import FilterFeatures
from .group_words import co_occurrence, keywords
from .numbers import TextToNumbers
from .reading import SAMPLE, read_texts
from .reduce import Reduce
from .tfidf import TfIdf
from .token_views import suggest_words, word_counts
from .tokenize import Tokenize
from .variance import explained_variance

__all__ = [
    "SAMPLE",
    "Clusters",
    "FilterFeatures",
    "Reduce",
    "TextToNumbers",
    "TfIdf",
    "Tokenize",
    "ZhTextError",
    "co_occurrence",
    "compare_reductions",
    "explained_variance",
    "keywords",
    "read_texts",
    "suggest_words",
    "word_counts",
    "write_table",
]
