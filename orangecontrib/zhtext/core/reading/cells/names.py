"""What a column's name says about its content."""

import re

TEXT = re.compile(
    r"text|content|body|review|sentence|document|正文|文本|(评论|微博)?[内內]容", re.I
)
TITLE = re.compile(r"title|abstract|summary|keywords|标题|標題|题目|摘要|关键词", re.I)
LABEL = re.compile(
    r"label|class|category|cat|target|topic|sentiment"
    r"|.{0,2}(类别|類別|分类|分類|标签|標籤|类型|類型|栏目|频道|学科|情感)",
    re.I,
)
IDENTIFIER = re.compile(
    r"(.*[\W_\u4e00-\u9fff])?(id|index|isbn|phone|url|file)|.*(编号|編號|序号|序號|学号|账号|单号|证号|号码|电话|手机号|链接|网址)",
    re.I,
)
DATE = re.compile(r"(.*[\W_])?date|.*日期", re.I)


def is_usual_name(cell: str) -> bool:
    return len(cell) <= 20 and any(
        names.fullmatch(cell.strip()) for names in (TEXT, TITLE, LABEL, IDENTIFIER, DATE)
    )
