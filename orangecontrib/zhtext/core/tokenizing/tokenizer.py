"""The whole way from raw documents to their tokens."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

from ..runtime.i18n import _
from ..runtime.progress import Progress, no_progress
from .cutting import Cutter
from .folding import fold, fold_words
from .markup import Stripper
from .pieces import END, batches, documents, split_long
from .token_filter import TokenFilter
from .tokenizer_options import TokenizerOptions

T = TypeVar("T")

_GAP = "\n"
# One thread cuts while another holds the GIL; more would only wait for it.
_THREADS = 2


class _Spellings(dict[str, str]):
    """What each distinct token adds to the output, worked out when it is first met."""

    def __init__(self, token_filter: TokenFilter, removed: str) -> None:
        super().__init__({END: END, " ": ""})
        self._judge, self._removed = token_filter.judge, removed

    def __missing__(self, token: str) -> str:
        word, reason = self._judge(token)
        spelling = self[token] = self._removed if reason else word + " "
        return spelling


class Tokenizer:
    """Built from a snapshot of the options. It cuts each document independently of the others.

    The words of a `vocabulary` are no stop words, and are found where the engine has glued them
    to a neighbour or split them. Unlike a dictionary's, they never break one another.
    """

    def __init__(self, options: TokenizerOptions, vocabulary: Sequence[str] = ()) -> None:
        self.options = options
        self.stripper = Stripper(options)
        self.token_filter = TokenFilter(
            replace(options, keep_words=(*options.keep_words, *vocabulary))
        )
        self.cutter = Cutter(options, self.token_filter.user_words, self.token_filter.phrases)
        self._cut = self.cutter.cut
        if vocabulary and options.mode == "precise":
            sought = fold_words((word for word in vocabulary if len(word) > 1), options)
            settled = {*sought, *self.token_filter.user_words, *self.token_filter.phrases}
            finder = Cutter(options, sought, ())
            self._cut = lambda text: list(finder.recover(self.cutter.cut(text), settled))

    def tokenize(self, texts: Sequence[str], progress: Progress = no_progress) -> list[str]:
        """For each text, its tokens separated by single spaces."""
        return [tokens[:-1] for tokens in self._spell(texts, "", progress)]

    def runs(self, texts: Sequence[str], progress: Progress = no_progress) -> list[list[str]]:
        """For each text, its runs of tokens between which nothing was removed."""
        return [
            [run[:-1] for run in tokens.split(_GAP) if run]
            for tokens in self._spell(texts, _GAP, progress)
        ]

    def explain(self, text: str) -> list[tuple[str, str | None]]:
        """Every token of a short text, with the key of the reason why it is removed, or None."""
        verdicts: list[tuple[str, str | None]] = []
        for stretch, reason in self.stripper.explain(text):
            if reason:
                verdicts.append((" ".join(stretch.split()), reason))
            else:
                verdicts += map(self.token_filter.judge, self._cut(fold(stretch, self.options)))
        return [verdict for verdict in verdicts if verdict[1] != "space"]

    def map_pieces(
        self, work: Callable[[str], T], texts: Sequence[str], progress: Progress
    ) -> Iterator[T]:
        """`work` on each cleaned piece of the texts, in order."""
        total, done = sum(map(len, texts)) + len(texts), 0
        status = _("Cutting texts into words")
        progress(0, status)
        threads = _THREADS if self.cutter.engine.releases_gil else 1
        running: deque[Future[T]] = deque()
        with ThreadPoolExecutor(threads) as pool:
            for batch in batches(texts):
                for piece in split_long(self.stripper.strip(batch)):
                    running.append(pool.submit(work, fold(piece, self.options)))
                    if len(running) > threads:
                        yield running.popleft().result()
                    done += len(piece)
                    progress(min(done / total, 1), status)
            yield from (future.result() for future in running)

    def _spell(self, texts: Sequence[str], removed: str, progress: Progress) -> Iterator[str]:
        spelling = _Spellings(self.token_filter, removed).__getitem__

        def spell(piece: str) -> str:
            return "".join(map(spelling, self._cut(piece)))

        return documents(self.map_pieces(spell, texts, progress))
