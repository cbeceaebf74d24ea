"""The scree plot: eigenvalues, against the rule of 1 and against chance."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..core.runtime.i18n import _
from .figure import Figure, Spot, Style

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet


@dataclass(eq=False)
class ScreeFigure(Figure):
    eigenvalues: np.ndarray
    chance: np.ndarray | None
    mean: float | None
    """Of all the eigenvalues: 1 for standardised columns."""

    def caption(self) -> str:
        return _("Scree plot")

    def draw(self, sheet: "Sheet", style: Style) -> list[Spot]:
        from matplotlib.ticker import MaxNLocator

        axes, numbers = sheet.subplots(), np.arange(1, len(self.eigenvalues) + 1)
        axes.plot(numbers, self.eigenvalues, label=_("Eigenvalue"), zorder=3, **style.line(0))
        if self.chance is not None:
            look = style.line(1)
            look.update(linestyle="--", marker="")
            axes.plot(numbers, self.chance, label=_("Random data (95th percentile)"), **look)
        if self.mean is not None:
            name = _("Rule of 1") if np.isclose(self.mean, 1) else _("Mean eigenvalue")
            axes.axhline(self.mean, label=name, color=style.ink, linestyle=":", linewidth=1)
        axes.set_xlabel(_("Component"))
        axes.set_ylabel(_("Eigenvalue"))
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(
            MaxNLocator(15, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
        )
        if self.chance is not None or self.mean is not None:
            axes.legend(frameon=False, loc="upper right")
        return []
