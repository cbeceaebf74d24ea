"""The Chinese names of the category, the widgets and their signals.

Workflows store them, so both languages need them, and they are not in the catalogue.
"""

import re

from .core.runtime import i18n

CATEGORY = "Chinese Text"
WIDGETS = {
    "Load Texts": "载入文本",
    "Split Texts": "切分文本",
    "Text to Numbers": "文本转数值",
    "Chinese Tokenizer": "中文分词",
    "TF-IDF Matrix": "TF-IDF 矩阵",
    "Embed Documents": "文本向量",
    "Feature Filter": "特征筛选",
    "Themes": "主题分析",
    "Dimensionality Reduction": "降维",
    "Explained Variance": "解释方差",
    "Compare Reductions": "降维比较",
    "Text Classifier": "文本分类",
    "Keywords": "关键词",
    "Word Network": "词语网络",
    "Sentiment": "情感分析",
    "Code Texts": "文本编码",
    "Trends": "趋势与对比",
    "Document Map": "文档地图",
    "Save Findings": "保存结果",
}
SIGNALS = {
    "Agreement": "一致性",
    "Classes": "各类别",
    "Co-occurrence": "共现",
    "Codes": "编码",
    "Components": "成分",
    "Concordance": "语境",
    "Curve": "曲线",
    "Data": "数据",
    "Data Subset": "数据子集",
    "Embedding": "坐标",
    "Keywords": "关键词",
    "Learner": "学习器",
    "Links": "连线",
    "Loadings": "载荷",
    "Matching Documents": "匹配的文档",
    "Model": "模型",
    "Preprocessor": "预处理器",
    "Scores": "得分",
    "Selected Data": "选中的数据",
    "Selected Documents": "选中的文档",
    "Summary": "汇总",
    "Terms": "特征词",
    "Tests": "检验",
    "Themes": "主题",
    "Top Words": "代表词",
    "Trends": "趋势",
    "Vocabulary": "词表",
    "Word Weights": "词语权重",
    "Words": "词语",
}
_ENGLISH_SIGNALS = {chinese: english for english, chinese in SIGNALS.items()}


def _shown(english: str, chinese: str) -> str:
    return chinese if i18n.LANGUAGE == "zh" else english


def category_name() -> str:
    return _shown(CATEGORY, "中文文本")


def widget_name(english: str) -> str:
    return _shown(english, WIDGETS.get(english, english))


def signal_name(english: str) -> str:
    return _shown(english, SIGNALS.get(english, english))


def english_signal(name: str) -> str:
    return _ENGLISH_SIGNALS.get(name, name)


def _retitled(title: str, old: str, new: str) -> str:
    """The canvas calls a second widget of a kind "Name (1)"."""
    default = re.fullmatch(rf"{re.escape(old)}((?: \(\d+\))*)", title)
    return new + default[1] if default else title


def english_title(title: str) -> str:
    """A node's title as the English canvas would have given it. The user's own stays."""
    for english, chinese in WIDGETS.items():
        title = _retitled(title, chinese, english)
    return title


def shown_title(title: str, widget: str) -> str:
    """The title of a node of this widget in today's language. The user's own stays."""
    for name in widget, WIDGETS.get(widget, widget):
        title = _retitled(title, name, widget_name(widget))
    return title
