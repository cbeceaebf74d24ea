"""Model-written texts, in the shapes that platforms and crawlers give them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.tokenizing.folding import fold, fold_words
from orangecontrib.zhtext.core.tokenizing.form_phrases import form_phrases
from orangecontrib.zhtext.core.tokenizing.tokenizer import Tokenizer
from orangecontrib.zhtext.core.tokenizing.tokenizer_options import TokenizerOptions
from tests.core.tokenizing.test_tokenizer import cut


def tokenizer(**options):
    return Tokenizer(TokenizerOptions(**options).snapshot())


CODES = """
[doge] [捂脸] [笑哭R] [飙泪笑] [允悲] [笑cry] [tv_思考] [热词系列_知识增加] [不失礼貌的微笑]
[ThumbsUp] [666] [打call] [强] [玫瑰]
"""
DECORATED = [
    *(f"咖啡{code}{code}书店" for code in CODES.split()),
    "[捂脸]咖啡，书店",
    "[玫瑰]咖啡，书店",
    "#咖啡[话题]# #书店[话题]#",
    "#咖啡[超话]#书店",
    "咖啡O网页链接书店",
    "咖啡 网页链接 书店 O抽奖详情",
    "咖啡，书店L山间小路的微博视频",
    "咖啡，书店 LLPL赛场-2号的秒拍视频 \u200b",
    "咖啡，书店 山间小路的微博视频",
    "回复@路人_7:咖啡//@山间小路:书店//@雨天：转发微博",
    "回复 @路人 :咖啡// @雨天:书店",
    "回复 路人 : 咖啡，书店",
    "咖啡http://t.cn/A6x//@雨天:书店",
    "咖啡，书店收起全文d",
    "咖啡，书店 \u200b展开全文c",
    "咖啡 展开c 书店 收起d",
    "咖啡，书店 ...全文",
    "咖啡，书店…展开",
    "分享图片 咖啡，书店 [组图共9张] 原图",
    "咖啡，书店 评论配图",
    "3.21 复制打开抖音，看看【路人的作品】咖啡 # 书店 @DOU+小助手 https://v.douyin.com/x1/",
    "咖啡，书店 http://xhslink.com/x1，复制本条信息，打开【小红书】App查看精彩内容！",
    r"咖啡\n\n书店",
    r"咖啡\r\n\t书店\u200b\xa0",
    r"咖啡\\n书店_x000D_",
    "咖啡&amp;hellip;书店&amp;amp;nbsp;",
    "咖啡&lt;br/&gt;书店",
    '<?xml version="1.0" encoding="UTF-8"?>咖啡，书店',
    '咖啡<?xml:namespace prefix = o ns = "urn:x" />书店',
]


@pytest.mark.parametrize("text", DECORATED)
def test_what_platforms_add_gives_no_token(text):
    assert cut(text) == "咖啡 书店"
    assert cut(text, remove_platform_text=False, remove_html=False) != "咖啡 书店"


@pytest.mark.parametrize(
    "text",
    [
        "他转发微博称，店家没有回复我",
        "喜欢分享图片的人",
        "双方展开讨论，请阅读全文",
        "收起雨伞，展开cad图纸",
        "我看过她的微博视频很多次",
        "客服回复：明天发货",
        "[英超]主队取胜",
        "见文献[1]和[2,3]，区间[a, b]",
        r"打开C:\temp\new，角度\theta",
        "【店名】很好",
    ],
)
def test_prose_that_resembles_a_stub_stays(text):
    assert cut(text) == cut(text, remove_platform_text=False)


def test_an_escaped_break_leaves_the_next_word_whole():
    assert cut(r"咖啡\nNice，书店\nnice") == "咖啡 nice 书店 nice"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(
        st.lists(st.sampled_from([*DECORATED, *"[]L@/:\\n 回复1,年月後著難的"]), max_size=5).map(
            "".join
        ),
        max_size=4,
    )
)
def test_rows_are_independent_and_the_preview_agrees_with_the_output(texts):
    cleaner = tokenizer(cut_off_at=["原图"], remove_phrases=["书店"])
    together = cleaner.tokenize(texts)
    assert together == [cleaner.tokenize([text])[0] for text in texts]
    shown = [[word for word, reason in cleaner.explain(text) if not reason] for text in texts]
    assert shown == [cell.split() for cell in together]


def test_the_preview_has_what_went_in_its_place_with_the_reason():
    text = "回复@路人:味道：好[doge]<br>http://t.cn/x 商家回复 谢谢"
    assert tokenizer(remove_phrases="味道：", cut_off_at="商家回复").explain(text) == [
        ("回复@路人:", "reply"),
        ("味道：", "phrase"),
        ("好", None),
        ("[doge]", "code"),
        ("<br>", "html"),
        ("http://t.cn/x", "url"),
        ("商家回复 谢谢", "cut off"),
    ]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("屏幕效果:清晰，屏幕效果好", {"remove_phrases": ["屏幕效果："]}, "清晰 屏幕 效果 好"),
        ("干净补充点评 2011年3月9日 ： 安静", {"remove_phrases": ["补充点评"]}, "干净 安静"),
        ("猫ＶＩＡ(app)狗", {"remove_phrases": ["via（App）", " "]}, "猫 狗"),
        ("干净。宾馆反馈：感谢\n光临", {"cut_off_at": ["宾馆反馈"]}, "干净"),
        ("赞同//@雨天:原文", {"cut_off_at": "//@\n\n"}, "赞同"),
    ],
)
def test_chosen_phrases(text, options, expected):
    assert tokenizer(**options).tokenize([text, "猫"]) == [expected, "猫"]


def test_the_labels_of_a_form_are_offered_but_not_its_answers():
    looks, speeds = ["很漂亮", "颜色正", "做工细", "有划痕"], ["流畅", "卡顿", "很快", "还行"]
    texts = [
        f"外形外观：{look}运行速度:{speed}拍照效果：{look}" for look in looks for speed in speeds
    ]
    texts += [f"{look}宾馆反馈 2011年3月9日 ： 谢谢" for look in looks]
    texts += [f"{look}。他说：好。老王：“{look}”" for look in looks]
    texts += [f"【目的】{speed}。本文由作者授权发布，未经许可不得转载。" for speed in speeds]
    texts += ["只出现在同一条里：复制的"] * 9
    texts += [f"回复@路人甲:{look}" for look in looks]
    offered = form_phrases(texts, TokenizerOptions(remove_phrases=["外形外观："]))
    assert {found.phrase: found.texts for found in offered} == {
        "外形外观：": 16,
        "运行速度：": 16,
        "拍照效果：": 16,
        "宾馆反馈": 4,
        "【目的】": 4,
        "本文由作者授权发布，未经许可不得转载": 4,
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, text) for text in ["李承乾", "文徵明", "曹雪芹著 乾隆", "毕昇和二噁英", "慰藉"]),
        ("見微知著", "见微知著"),
        ("曹雪芹著 乾隆年間", "曹雪芹著 乾隆年间"),
        ("他笑著說這裡很乾淨", "他笑着说这里很干净"),
        ("李承乾说这个问题很難", "李承乾说这个问题很难"),
    ],
)
def test_only_traditional_text_is_converted(text, expected):
    assert fold(text, TokenizerOptions()) == expected


GB2312 = bytes(b for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFA) for b in (row, cell))


@settings(derandomize=True, deadline=None)
@given(st.text(GB2312.decode("gb2312") + "乾徵著後於藉" * 500))
def test_text_within_gb2312_never_changes(text):
    assert fold(text, TokenizerOptions()) == text


def test_listed_words_match_in_either_script():
    assert cut("然後我們休息", stop_words=["然後", "我們"]) == "休息"
    assert cut("太子承乾", user_words=["承乾"]) == "太子 承乾"
    assert fold_words(["後", "李承乾"], TokenizerOptions()) == ["后", "李承乾"]


@pytest.mark.parametrize("engine", ["rjieba", "jieba"])
@pytest.mark.parametrize(
    ("word", "text", "count"),
    [
        ("平儿", "平儿忙起身，又向平儿招手，平儿来了。凤姐和平儿都在。", 4),
        ("黛玉", "黛玉笑道，林黛玉不语，那黛玉走了", 3),
        ("贾政", "贾政道，贾政听了，贾政便走", 3),
        ("悟空", "孙悟空", 1),
        ("大学", "大学生", 0),
        ("马克", "马克思", 0),
        ("消费", "消费者", 0),
        ("平等", "和平等于繁荣", 0),
        ("方法", "对方法律顾问", 0),
    ],
)
def test_a_dictionary_word_counts_wherever_it_stands_as_a_word(word, text, count, engine):
    assert cut(text, user_words=[word], engine=engine).split().count(word) == count


@pytest.mark.parametrize("engine", ["rjieba", "jieba"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("增加23,876人", "增加 23,876 人"),
        ("1,234,567.89元", "1,234,567.89 元"),
        ("生于1989年12月31日", "生于 1989年12月31日"),
        ("１９８９年１２月，5月1号", "1989年12月 5月1号"),
        ("房间100，200元", "房间 100 200 元"),
        ("1,2,345和1,234,56", "1 2 345 1 234 56"),
    ],
)
def test_a_number_or_date_is_one_token(text, expected, engine):
    assert cut(text, engine=engine) == expected
    assert not any(map(str.isdigit, cut(text, engine=engine, remove_numbers=True)))


def test_cantonese_function_words_go_and_its_negations_stay():
    assert cut("佢哋買咗我嘅雪糕，冇錢，唔得") == "买 雪糕 冇 钱 唔"


def test_synonyms_may_have_spaces_between_them():
    rules = "服务生 服务人员=服务员\ndeep learning = 深度学习"
    assert cut("服务生和服务人员学deep learning", synonyms=rules) == "服务员 服务员 学 深度学习"


def test_dictionaries_of_sogou_labs_and_spreadsheets():
    lines = ["山野咖啡\t900\t", "城市漫步\t80\tV,", "盲盒经济\t70\tN,V,", "特种兵旅游,60"]
    found = tokenizer(user_words=lines).token_filter
    assert found.problems == []
    assert found.user_words == {
        "山野咖啡": None,
        "城市漫步": "verb",
        "盲盒经济": "noun",
        "特种兵旅游": None,
    }


@pytest.mark.parametrize("option", ["stop_words", "extra_stop_words"])
def test_negations_outlast_a_stop_list_unless_the_user_says_otherwise(option):
    listed = {option: ["不", "沒有", "不过", "isn't"]}
    text = "不过不干净，没有热水 isn't"
    assert cut(text, **listed) == "不 干净 没有 热水 isn't"
    assert cut(text, **listed, keep_negations=False) == "干净 热水"
