"""Text as numbers, so that numpy can scan a whole corpus at once."""

import numpy as np


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<i4")
