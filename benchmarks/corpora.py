"""Other kinds and sizes of corpus, made from a given one."""

import numpy as np
import pandas as pd


def spliced(frame, rows):
    """Distinct documents, each the start of a real one and the end of another with its label."""
    random = np.random.default_rng(0)
    parts = []
    for label, group in frame.groupby("label"):
        texts = group.text.to_numpy()
        pairs = random.integers(len(texts), size=(2 * rows * len(texts) // len(frame) + 1, 2))
        halves = [a[: len(a) // 2] + b[len(b) // 2 :] for a, b in texts[pairs]]
        parts.append(pd.DataFrame({"text": halves, "label": label}))
    return pd.concat(parts).drop_duplicates("text").sample(rows, random_state=0)


def long_articles(frame, characters=3000):
    """The documents of each label, joined into articles of about so many characters."""
    ordered = frame.sort_values("label", kind="stable")
    article = ordered.text.str.len().cumsum() // characters
    joined = ordered.groupby(["label", article.rename("article")]).text.agg("\n".join)
    return joined.reset_index()[["text", "label"]].sample(frac=1, random_state=0)


def traditional(frame):
    import opencc

    return frame.assign(text=frame.text.map(opencc.OpenCC("s2t").convert))
