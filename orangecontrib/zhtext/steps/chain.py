"""The Preprocessor that a widget sends."""

from Orange.data import Table
from Orange.preprocess import Preprocess, PreprocessorList

from .base import Step


def chain(upstream: Preprocess | None, step: Step, data: Table | None) -> Preprocess:
    """The recipe that ends in `step`, whose widget received `upstream` and `data`."""
    if upstream is None:
        return step
    earlier = upstream.preprocessors if isinstance(upstream, PreprocessorList) else [upstream]
    return PreprocessorList([*earlier, step])
