"""The two segmenters behind one interface. Neither is ever changed, so all runs share them."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any


@dataclass(frozen=True)
class Engine:
    cut: Callable[[str], list[str]]
    cut_for_search: Callable[[str], list[str]]
    cut_all: Callable[[str], list[str]]
    """Every dictionary word in a run of Chinese characters."""

    knows: Callable[[str], bool]
    releases_gil: bool


@cache
def rjieba_instance() -> Any:
    """Our own: other code in the process may add words to the module's."""
    import rjieba

    return rjieba.Jieba()


@cache
def _rjieba() -> Engine:
    cutter = rjieba_instance()
    return Engine(
        cutter.cut,
        cutter.cut_for_search,
        lambda run: _without_covered_characters(run, cutter.cut_all(run)),
        cutter.has_word,
        releases_gil=True,
    )


@cache
def _jieba() -> Engine:
    import jieba

    cutter = jieba.Tokenizer()
    # initialize() would log to stderr and load a cache from the shared temporary folder.
    cutter.FREQ, cutter.total = cutter.gen_pfdict(cutter.get_dict_file())
    cutter.initialized = True
    return Engine(
        cutter.lcut,
        cutter.lcut_for_search,
        partial(cutter.lcut, cut_all=True),
        lambda word: bool(cutter.FREQ.get(word)),
        releases_gil=False,
    )


def _without_covered_characters(run: str, words: list[str]) -> list[str]:
    """rjieba's full mode also lists each character of each word, which jieba's does not."""
    words_at: dict[int, list[str]] = {}
    start, previous = 0, ""
    for word in words:
        start = run.find(word, start + (len(word) <= len(previous)))
        previous = word
        if len(word) > 1:
            words_at.setdefault(start, []).append(word)
    kept, covered = [], 0
    for position, character in enumerate(run):
        if found := words_at.get(position):
            kept += found
            covered = max(covered, position + len(found[-1]))
        elif position >= covered:
            kept.append(character)
    return kept


ENGINES = {"rjieba": _rjieba, "jieba": _jieba}
_loading = threading.Lock()


def load_engine(name: str) -> Engine:
    # A widget's preview and its main job ask at the same moment.
    with _loading:
        return ENGINES[name]()
