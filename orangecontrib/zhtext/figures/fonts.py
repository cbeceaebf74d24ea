"""The fonts in which figures are written."""

from contextlib import suppress
from functools import cache

from ..core.runtime.i18n import _

_CHINESE_FONTS = (
    "Microsoft YaHei", "SimHei", "PingFang SC", "Hiragino Sans GB", "Heiti SC", "Heiti TC",
    "Noto Sans CJK SC", "Source Han Sans SC", "Noto Sans SC", "Noto Sans CJK JP",
    "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Microsoft JhengHei", "SimSun", "Arial Unicode MS",
    "Noto Serif CJK SC", "Noto Serif CJK JP", "Songti SC", "AR PL UMing CN", "Droid Sans Fallback",
)  # fmt: skip


@cache
def chinese_fonts() -> list[str]:
    """The best two that are installed."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    if set(fontManager.get_font_names()).isdisjoint(_CHINESE_FONTS):
        # matplotlib lists the fonts once, and would never see one that was installed later.
        for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
            with suppress(OSError, RuntimeError):  # as matplotlib does, for fonts it can't read
                fontManager.addfont(path)
    installed = set(fontManager.get_font_names())
    return [name for name in _CHINESE_FONTS if name in installed][:2]


def font_families() -> list[str]:
    """matplotlib's own comes last, for other letters."""
    return [*chinese_fonts(), "DejaVu Sans"]


def missing_font() -> str:
    """What to do about it; empty if there is a Chinese font."""
    if chinese_fonts():
        return ""
    return _(
        "This computer has no Chinese font, so Chinese in figures shows as boxes. Install Noto "
        "Sans CJK SC (on Debian or Ubuntu, the package fonts-noto-cjk), and start Orange again."
    )
