"""The words in which people give a rating."""

# From one star to five, and within each from the lowest up.
_STEPS = (
    "极差 非常差 很差 完全不满意 非常不满意 十分不满意 很不满意 完全不同意 非常不同意 很不同意",
    "较差 差 差评 差評 不好 不推荐 不满意 比较不满意 不太满意 不同意 比较不同意 不太同意 "
    "负面 负向 消极 否 negative neg bad no false",
    "一般 还行 中 中等 中评 中評 中性 中立 不确定 neutral",
    "良 良好 较好 好 好评 好評 推荐 基本满意 比较满意 较满意 满意 基本同意 比较同意 较同意 同意 "
    "正面 正向 积极 是 positive pos good yes true",
    "很好 非常好 优 优秀 力荐 很满意 十分满意 非常满意 完全满意 很同意 非常同意 完全同意",
)
VERDICTS = {word: stars for stars, words in enumerate(_STEPS, start=1) for word in words.split()}
"""Each word's stars, in ascending order."""
