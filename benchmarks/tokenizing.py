"""Tokenize beside jieba.lcut, in processor seconds, which a busy computer changes least.

    python benchmarks/tokenizing.py CORPUS.csv [CORPUS.txt ...] [--no-jieba]

A CSV needs the column `text`. To time another release, put its folder in PYTHONPATH.
"""

import argparse
import logging
import time
import timeit
from pathlib import Path

import jieba

from orangecontrib.zhtext.steps import Tokenize, read_texts


def least_seconds(work, runs):
    return min(timeit.repeat(work, timer=time.process_time, repeat=runs, number=1))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument("--no-jieba", action="store_true")
    args = parser.parse_args()
    jieba.setLogLevel(logging.WARNING)
    print(f"{'file':20}{'Tokenize':>10}{'jieba':>10}{'times':>8}")
    for path in args.corpus:
        data = read_texts(path)
        ours = least_seconds(lambda data=data: Tokenize("text").run(data), 11)
        line = f"{path.name:20}{ours:10.4f}"
        if not args.no_jieba:
            texts = list(data.get_column("text"))
            theirs = least_seconds(lambda texts=texts: list(map(jieba.lcut, texts)), 2)
            line += f"{theirs:10.3f}{theirs / ours:8.1f}"
        print(line)


if __name__ == "__main__":
    main()
