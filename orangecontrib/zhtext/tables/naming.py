"""The words that name groups of rows."""

from dataclasses import replace

import numpy as np

from ..core.runtime.progress import Progress, no_progress
from ..core.themes.meaning import Meanings
from ..core.words.group_names import GroupWord, name_groups
from .documents import Documents

__all__ = ["GroupWord", "group_words"]


def group_words(
    documents: Documents,
    groups: np.ndarray,
    count: int,
    top: int,
    progress: Progress = no_progress,
    counted: np.ndarray | slice = slice(None),
    meanings: Meanings | None = None,
) -> list[list[GroupWord]]:
    """For each of `count` groups, up to `top` words that are common in it and set it apart.

    `groups` numbers each row's group from 0, with -1 for none. Only the `counted` rows are read.
    """
    said = documents.expressions(progress)
    said = replace(said, counts=said.counts[counted], lengths=said.lengths[counted])
    aptness = None if meanings is None else meanings.aptness(counted)
    return name_groups(said, groups[counted], count, top, aptness)
