"""The figures of Themes."""

from Orange.data import Table

from ..core.runtime.i18n import _
from ..figures.curves import CurvesFigure

_SCORES = {"stability": _("Stability"), "coherence": _("Coherence"), "perplexity": _("Perplexity")}


def count_figure(curve: Table | None, count: int, most: int) -> CurvesFigure | None:
    """How good the themes are at each count, with a cut at the one in use."""
    if curve is None:
        return None
    return CurvesFigure(
        _("Quality of the themes by their number"),
        _("Number of themes"),
        curve.get_column("count"),
        {title: curve.get_column(name) for name, title in _SCORES.items() if name in curve.domain},
        count,
        (1, most),
    )
