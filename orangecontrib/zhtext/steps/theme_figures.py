"""The figures of Themes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from Orange.data import Table

from ..core.runtime.i18n import _, respoken
from ..figures.curves import CurvesFigure
from ..tables.building import listing

_SCORES = {"stability": _("Stability"), "coherence": _("Coherence"), "perplexity": _("Perplexity")}


def curve_table(curve: Mapping[str, Any]) -> Table:
    """From the fields of a `Curve`, without the scores that could not be measured."""
    scores = {name: each for name, each in curve.items() if np.isfinite(each).any()}
    return listing("counts", {}, {"count": scores.pop("counts"), **scores})


def count_figure(curve: Table | None, count: int, most: int) -> CurvesFigure | None:
    """How good the themes are at each count, with a cut at the one in use."""
    if curve is None:
        return None
    return CurvesFigure(
        _("Quality of the themes by their number"),
        _("Number of themes"),
        curve.get_column("count"),
        {
            respoken(title): curve.get_column(name)
            for name, title in _SCORES.items()
            if name in curve.domain
        },
        count,
        (1, most),
    )
