"""The words that name groups of rows."""

import numpy as np

from ..core.runtime.progress import Progress, no_progress
from ..core.words.group_names import GroupWord, name_groups
from .documents import Documents

__all__ = ["GroupWord", "group_words"]


def group_words(
    documents: Documents, groups: np.ndarray, count: int, top: int, progress: Progress = no_progress
) -> list[list[GroupWord]]:
    """For each of `count` groups, up to `top` words that are common in it and set it apart.

    `groups` numbers each row's group from 0, with -1 for none.
    """
    return name_groups(documents.expressions(progress), groups, count, top)
