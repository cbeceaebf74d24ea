"""Time and peak memory from a file to a map, for a corpus and a larger one spliced from it.

python -m benchmarks.growth CORPUS.csv METHOD TIMES
"""

import argparse
import tempfile
from pathlib import Path

from .corpora import spliced
from .maps import METHODS, map_score, our_map, read_frame
from .measure import in_new_process, print_header, print_row, timed

WARM_UP_ROWS = 12_000


def _map_file(path, method):
    from orangecontrib.zhtext.steps import read_texts

    data = read_texts(path)
    our_map(data[:WARM_UP_ROWS], method)
    seconds, points = timed(lambda: our_map(data, method))
    return seconds, points.X, points.Y


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("csv")
    parser.add_argument("method", choices=METHODS)
    parser.add_argument("times", type=int)
    args = parser.parse_args()
    frame = read_frame(args.csv)
    print_header("Documents", "Seconds", "Times the first", "Peak MB", "Map score")
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "large.csv")
        spliced(frame, args.times * len(frame)).to_csv(large, index=False)
        first = None
        for path in args.csv, large:
            (seconds, points, labels), peak = in_new_process(_map_file, path, args.method)
            first = first or seconds
            score = map_score(points, labels)
            print_row(
                len(points),
                f"{seconds:.1f}",
                f"{seconds / first:.1f}",
                f"{peak:.0f}",
                f"{score:.3f}",
            )


if __name__ == "__main__":
    main()
