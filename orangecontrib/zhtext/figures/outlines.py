"""Words as shapes. matplotlib takes milliseconds for a text, and clouds have hundreds."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from matplotlib.path import Path

_SIZE = 100


class Outlines:
    """In the fonts of the sheet that is being drawn. Lengths are in units of the font's size."""

    def __init__(self) -> None:
        from matplotlib import rcParams
        from matplotlib.font_manager import FontProperties, findfont, get_font

        families = rcParams["font.family"]
        self._fonts = [get_font(findfont(FontProperties(family=[name]))) for name in families]
        self._letters: dict[str, tuple[np.ndarray, np.ndarray, float]] = {}

    def word(self, text: str) -> tuple["Path", float]:
        """Its shape, which starts at the origin, and its width."""
        from matplotlib.path import Path

        points, codes, advances = zip(*map(self._letter, text or " "), strict=True)
        starts = np.cumsum([0, *advances])
        moved = [own + np.array([start, 0]) for own, start in zip(points, starts, strict=False)]
        return Path(np.vstack(moved), np.concatenate(codes)), starts[-1]

    def _letter(self, letter: str) -> tuple[np.ndarray, np.ndarray, float]:
        from matplotlib.ft2font import LoadFlags

        if letter not in self._letters:
            code = ord(letter)
            font = next((own for own in self._fonts if own.get_char_index(code)), self._fonts[-1])
            font.set_size(_SIZE, 72)
            glyph = font.load_glyph(font.get_char_index(code), LoadFlags.NO_HINTING)
            points, codes = font.get_path()
            self._letters[letter] = points / _SIZE, codes, glyph.linearHoriAdvance / 2**16 / _SIZE
        return self._letters[letter]
