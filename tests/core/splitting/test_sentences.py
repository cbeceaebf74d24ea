import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.splitting.sentences import clauses, lengths, paragraphs, sentences


@pytest.mark.parametrize(
    ("split", "marked"),
    [
        (sentences, "下雨了。|带伞了吗？！|没有……|算了"),
        (sentences, "他说：“走吧。”|大家就走了。"),
        (sentences, "看了《你好！明天》，涨了3.5%，见http://a.cn/x?y=1吧。"),
        (sentences, "好吃！[赞][赞]😀|下次再来"),
        (sentences, "房间很小.|服务不错."),
        (sentences, "Mr. Li paid 3.5 yuan. |It was J. K. Lee's book! |Why?"),
        (sentences, "……好吧。"),
        (clauses, "早餐很丰盛，|就是晚上太吵"),
        (clauses, "早餐丰盛 |晚上太吵；|价格1,200元,|不值"),
        (clauses, "有粥、面包和鸡蛋，|但是，太凉"),
        (clauses, "好，|干净，|住了2~3天（周五，周六）"),
        (clauses, "外观：圆润&hellip;好看，，，"),
    ],
)
def test_where_parts_end(split, marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_paragraphs_end_at_any_kind_of_line_break():
    assert paragraphs("\u3000\u3000甲。乙\r\n\r\n丙\\n丁<br/>戊\n ") == ["甲。乙", "丙", "丁", "戊"]


def test_lengths_keep_sentences_and_words_whole_where_they_can():
    assert lengths("一二三。四五。\n六。七八九十一二三四五六七", 8) == [
        "一二三。四五。",
        "六。",
        "七八九十一二三四",
        "五六七",
    ]
    assert lengths("quiet clean room", 12) == ["quiet clean", "room"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("早餐吵但是。！，,.… \n“”《》（）[]#1aA😀", max_size=60), st.integers(1, 20))
def test_nothing_but_white_space_is_lost(text, most):
    for parts in paragraphs(text), sentences(text), clauses(text), lengths(text, most):
        assert "".join("".join(parts).split()) == "".join(text.split())
        assert all(part and part == part.strip() for part in parts)
    assert all(len(part) <= most for part in lengths(text, most))
