"""Tables for Trends."""

import numpy as np
import pandas as pd
from Orange.data import ContinuousVariable, DiscreteVariable, StringVariable, TimeVariable

from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.building import rebuild
from tests.support.tables import text_table


def table_of(frame, codes=(), strings=()):
    """Columns of text are categorical, in alphabetical order, but for `strings` and "text"."""
    frame, metas = pd.DataFrame(frame), []
    for name, cells in frame.drop(columns="text", errors="ignore").items():
        if cells.dtype.kind == "M":
            column = TimeVariable(name, have_date=1)
            values = (cells - pd.Timestamp(0)).dt.total_seconds()
        elif name in codes:
            column, values = DiscreteVariable(name, ("no", "yes")), cells.astype(float)
            column.attributes[marks.CODE] = True
        elif cells.dtype.kind in "fi":
            column, values = ContinuousVariable(name), cells.astype(float)
        elif name in strings:
            column, values = StringVariable(name), cells
        else:
            numbers, labels = pd.factorize(cells, sort=True)
            column = DiscreteVariable(name, list(labels))
            values = np.where(numbers < 0, np.nan, numbers)
        metas.append((column, np.asarray(values)))
    texts = list(frame["text"]) if "text" in frame else ["文"] * len(frame)
    return rebuild(text_table(texts), add_metas=metas)


def reviews(rows=600):
    """The theme 早餐 is commoner with one star. Nothing else depends on anything."""
    random = np.random.default_rng(0)
    rating = random.integers(1, 4, rows)
    theme = random.choice(["早餐", "房间", "位置"], rows)
    theme[(rating == 1) & (random.random(rows) < 0.4)] = "早餐"
    return pd.DataFrame(
        {
            "text": np.char.add(theme, random.choice(["很干净", "不干净", "还可以"], rows)),
            "Theme": theme,
            "rating": rating,
            "日期": pd.Timestamp("2024-01-01")
            + pd.to_timedelta(random.integers(0, 360, rows), "D"),
            "score": random.uniform(-1, 1, rows),
            "价格": random.random(rows) < 0.3,
            "服务": random.random(rows) < 0.5,
        }
    )


def review_table(frame=None):
    return table_of(reviews() if frame is None else frame, codes=("价格", "服务"))
