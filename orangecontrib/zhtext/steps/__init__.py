"""Table in, Table out: the scripting interface."""

from ..core.coding.codebook import read_codebook, write_codebook
from ..core.runtime.errors import ZhTextError
from ..core.tokenizing.word_lists import read_word_list
from ..figures.printing import save_figure
from ..tables.flow import fitted_flow
from ..tables.history import history
from ..tables.recipe import recipe
from .classification import classify
from .code_texts import CodeTexts
from .comparison import Comparison, compare_reductions
from .embed import Embed
from .export import write_table
from .factors import factor_report
from .filter_features import FilterFeatures
from .findings import save_findings
from .first_components import FirstComponents
from .keyword_lists import Keywords, co_occurrence, keywords
from .language_models import clear_vector_cache, copy_model, download_model
from .load_texts import SAMPLE, read_texts
from .map_clusters import Clusters
from .methods import methods_text
from .network_views import network_figure, network_words, save_for_gephi
from .reduction import Reduce
from .sentiment import Sentiment
from .sentiment_summary import rating_agreement, sentiment_summary
from .similarity import similar_documents
from .split_texts import SplitTexts
from .text_classifier import TextClassifier
from .text_to_numbers import TextToNumbers
from .tf_idf import TfIdf
from .theme_listing import theme_table
from .themes import Themes
from .token_views import repeated_phrases, suggest_words, word_counts
from .tokenizer import Tokenize
from .trend_finding import trend_of
from .trend_study import trends
from .variance import explained_variance, variance_curve
from .web_page import save_page
from .word_links import word_network

__all__ = [
    "SAMPLE",
    "Clusters",
    "CodeTexts",
    "Comparison",
    "Embed",
    "FilterFeatures",
    "FirstComponents",
    "Keywords",
    "Reduce",
    "Sentiment",
    "SplitTexts",
    "TextClassifier",
    "TextToNumbers",
    "TfIdf",
    "Themes",
    "Tokenize",
    "ZhTextError",
    "classify",
    "clear_vector_cache",
    "co_occurrence",
    "compare_reductions",
    "copy_model",
    "download_model",
    "explained_variance",
    "factor_report",
    "fitted_flow",
    "history",
    "keywords",
    "methods_text",
    "network_figure",
    "network_words",
    "rating_agreement",
    "read_codebook",
    "read_texts",
    "read_word_list",
    "recipe",
    "repeated_phrases",
    "save_figure",
    "save_findings",
    "save_for_gephi",
    "save_page",
    "sentiment_summary",
    "similar_documents",
    "suggest_words",
    "theme_table",
    "trend_of",
    "trends",
    "variance_curve",
    "word_counts",
    "word_network",
    "write_codebook",
    "write_table",
]
