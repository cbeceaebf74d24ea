"""Word F1 of Tokenize beside jieba's.

    python benchmarks/segmentation.py GOLD.txt [GOLD.txt ...]

A gold file is UTF-8, one sentence a line, with spaces between the words. Punctuation is left out
of the score. Nothing is removed from the text, so that the words stay aligned with the gold ones.
"""

import argparse
import logging
from collections.abc import Iterable
from pathlib import Path

import jieba

from orangecontrib.zhtext.steps.tokenizer import Tokenize
from orangecontrib.zhtext.tables.building import listing


def spans(words: Iterable[str]) -> set[tuple[int, int]]:
    """Where the words lie, counted in letters and digits."""
    found, start = set(), 0
    for word in words:
        if length := sum(map(str.isalnum, word)):
            found.add((start, start + length))
            start += length
    return found


def word_f1(gold: list[list[str]], cut: list[list[str]]) -> float:
    pairs = [(spans(right), spans(ours)) for right, ours in zip(gold, cut, strict=True)]
    shared = sum(len(right & ours) for right, ours in pairs)
    return 2 * shared / sum(len(right) + len(ours) for right, ours in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("gold", nargs="+", type=Path)
    jieba.setLogLevel(logging.WARNING)
    step = Tokenize("text", stop_words=(), remove_urls=False, remove_punctuation=False)
    print(f"{'file':28}{'Tokenize':>10}{'jieba':>10}")
    for path in parser.parse_args().gold:
        gold = [line.split() for line in path.read_text("utf-8-sig").splitlines()]
        texts = ["".join(words) for words in gold]
        tokens = step(listing(path.name, {"text": texts}, {}))
        ours = word_f1(gold, [cell.split() for cell in tokens.get_column("tokens")])
        theirs = word_f1(gold, [jieba.lcut(text) for text in texts])
        print(f"{path.name:28}{ours:10.4f}{theirs:10.4f}")


if __name__ == "__main__":
    main()
