"""What a column's name says about its content."""

import re


def _names(pattern: str) -> re.Pattern[str]:
    """Also after a JSON record's outer keys, as in data.text, or CNKI's English: Title-题名."""
    return re.compile(rf"(?:[A-Za-z_.]+[.-])?(?:{pattern})", re.I)


TEXT = _names(
    r"text|content|body|review|sentence|document|comment|desc|(full|raw)_?text|text_raw"
    r"|(review|comment|rate|note)_?(text|content|body)|content\.message"
    r"|(?![不没沒无無很太])(?:用户|微博|新闻|文章|笔记|帖子|评论|评价|留言|弹幕|投诉|回答|原始)?"
    r"(正文|文本|[内內]容|全文|详情)"
    r"|(用户|顾客|商品|酒店)?(评论|評論|评价|評價|留言|弹幕|彈幕|短评|影评|点评|评语|回答|句子)"
)
TITLE = _names(
    r"(article |document )?title|headline|(?-i:TI)"
    r"|(新闻|文章|笔记)?(标题|標題)|留言主题|[题題][目名]|篇名"
)
SUMMARY = _names(r"abstract|summary|(?-i:AB)|摘要|简介|簡介|介绍|介紹|描述")
KEYWORDS = _names(r"(author )?keywords?|[关關][键鍵][词詞字]")
BODY = re.compile("正文|[内內]容|全文")
OPEN_QUESTION = re.compile(
    "建[议議]|意[见見]|看法|感[受想]|想[法说說]|体会|期望|补充|原因|理由|请(说明|描述|写|谈)|^message$"
)
REPLY = re.compile("[回答][复覆復]|回应|源微博|被转发|原微博|reply|response|retweet", re.I)
ABOUT_THE_TEXT = re.compile(
    "商家|商品|产品|店铺|签名|昵称|用户名|姓名|名称|地址|学校|专业|单位|机构|基金|来源"
    r"|product|sku|sign(ature)?$|name$|user|member|address|affiliation|funding",
    re.I,
)
"""Columns that can hold sentences, but seldom those that were collected."""
NOT_PROSE = re.compile(
    "[关關][键鍵][词詞字]|标签|標籤|链接|連結|网址|網址|作者|路径|文件名|(参考|相似|相关|引证|引用)文献|引文"
    "|(?<![a-z])(?:keywords?|tags?|url|link|authors?|path|references|citations|(?-i:CR))(?![a-z])",
    re.I,
)
PLAIN_LABEL = _names(r"label|class|category|cat|target|sentiment|polarity|类别|類別|分类|分類")
LABEL = _names(
    PLAIN_LABEL.pattern + r"|topic|类型|類型|情感(倾向|极性)|情绪"
    r"|.{0,2}(类别|類別|分类|分類|标签|標籤|栏目|频道|学科|情感)"
)
GROUP = _names(
    r"author|user(_?name)?|nickname|source|journal|type|作者|用户名?|(用户)?昵称|(文献)?来源|期刊|.{1,2}(类型|類型)"
)
RATING = _names(r"rating|score|stars?|rate|(总体?|用户|综合)?(评分|評分|打分|星级|星級)")
COUNT = re.compile("[数數量次]|点赞|收藏|转发|count|num|likes?|votes?", re.I)
IDENTIFIER = re.compile(
    r"(.*[\W_\u4e00-\u9fff])?((rp|[abcmnopstuv])?id(str)?|index|isbn|issn|doi|phone|url|file|ip|qq"
    r"|zip|(zip|post|postal)[ _]?code|version)|.*(?-i:[a-z]I[dD])"
    r"|.*([编編序学學账帐单证工卡]号|編號|序號|號碼|号码|电话|手机号|链接|网址|邮编|郵編|编码|代码|版本号?)",
    re.I,
)
DATE = re.compile(r"(.*[\W_])?(date|month)|.*(日期|月份|年月)", re.I)
TIME = re.compile(
    r".*(time|timestamp|date|[_ ]at|时间戳?|時間|日期)|(.*_)?ts|created|updated", re.I
)
YEAR = _names(r"(publication )?year|(?-i:PY)|年|年份|年度")


def is_usual_name(cell: str) -> bool:
    usual = TEXT, TITLE, SUMMARY, KEYWORDS, LABEL, IDENTIFIER, DATE
    return len(cell) <= 20 and any(names.fullmatch(cell.strip()) for names in usual)
