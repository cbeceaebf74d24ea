import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.tokenizing import word_lists
from orangecontrib.zhtext.core.tokenizing.tokenizer import Tokenizer
from orangecontrib.zhtext.core.tokenizing.tokenizer_options import MODES, TokenizerOptions


def cut(text, **options):
    return Tokenizer(TokenizerOptions(**options).snapshot()).tokenize([text])[0]


@pytest.mark.parametrize("engine", ["rjieba", "jieba"])
@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("图书馆周末开放", {}, "图书馆 周末 开放"),
        ("經濟發展與環境保護", {}, "经济 发展 环境保护"),
        ("经济发展与环境保护", {}, "经济 发展 环境保护"),
        ("他看著著名的畫", {}, "看着 著名 画"),
        ("拉链拉坏", {"mode": "characters"}, "拉 链 拉 坏"),
        ("用C++开发5G和５Ｇ应用", {}, "c++ 开发 5g 5g 应用"),
        ("味道不好", {}, "味道不好"),
        ("味道好", {}, "味道 好"),
        ("菜很贵", {}, "菜 贵"),
        ("I don't like it, not good", {}, "don't like not good"),
        ("转发\u200b，加油\u3000", {}, "转发 加油"),
        ("转\u200b发\ud800加油\0猫\x1e狗", {}, "转发 加油 猫 狗"),
        ("café和cafe\u0301，Москва", {}, "café café москва"),
        ("二〇二四年开放", {}, "二〇二四年 开放"),
        ("纯棉T恤", {}, "纯棉 t恤"),
        ("<p class='a'><em>北京</em>大学&nbsp;</p><script>x<y</script>", {}, "北京大学"),
        ("x<y且z>w", {}, "x y z w"),
        ("猫http://t.cn/a?b=1狗", {}, "猫 狗"),
        ("猫http://t.cn/a狗", {"remove_urls": False}, "猫 http://t.cn/a 狗"),
        ("@小明：猫 x@y.cn", {"remove_mentions": True}, "猫 x y.cn"),
        ("猫👍🏻！", {"remove_emoji": False}, "猫 👍"),
        ("猫👍！", {"remove_punctuation": False}, "猫 !"),
        ("3.5%和5G", {"remove_numbers": True}, "5g"),
        ("猫喜欢鱼", {"min_length": 2}, "喜欢"),
        ("The Cat 貓", {"lowercase": False, "simplify": False}, "Cat 貓"),
        ("读马克斯・韦伯", {"user_words": ["马克斯·韦伯"]}, "读 马克斯·韦伯"),
        ("学ＤＥＥＰ　learning", {"user_words": ["Deep Learning"]}, "学 deep_learning"),
        ("Α射线和Ａ股市场", {"user_words": ["α射线", "A股"]}, "α射线 a股 市场"),
        ("EMAIL和AI", {"user_words": ["AI"]}, "email ai"),
        ("他很卷", {"user_words": ["卷"]}, "卷"),
        ("IT行业", {"user_words": ["IT"]}, "it 行业"),
        ("我住南京", {"user_words": ["南京 1"]}, "我住 南京"),
        ("北京大学", {"user_words": ["北京"]}, "北京大学"),
        ("国内卷烟", {"user_words": ["内卷"]}, "国内 卷烟"),
        ("北大和东北大学", {"synonyms": {"北大": "北京大学"}}, "北京大学 东北大学"),
        ("数字游民", {"synonyms": {"数字游民": "旅人", "旅人": "Nomad"}}, "nomad"),
        ("我的猫和狗", {"extra_stop_words": ["貓"], "keep_words": ["我"]}, "我 狗"),
        ("我的猫", {"stop_words": ["猫"]}, "我 的"),
        ("乡村振兴 战略　实施", {"mode": "segmented"}, "乡村振兴 战略 实施"),
        ("图书馆5G", {"mode": "characters"}, "图 书 馆 5g"),
        ("图书馆", {"mode": "search"}, "图书 书馆 图书馆"),
        ("来到北京清华大学3.5", {"mode": "full"}, "来到 北京 清华 清华大学 华大 大学 3.5"),
        ("北京的图书馆开放", {"parts_of_speech": ["place", "verb"]}, "北京 开放"),
        ("躺平青年", {"parts_of_speech": ["verb"], "user_words": ["躺平 5 v"]}, "躺平"),
    ],
)
def test_cuts(text, options, expected, engine):
    if engine == "jieba":
        expected = expected.replace("y.cn", "y cn")  # it splits at every dot and hyphen
    assert cut(text, engine=engine, **options) == expected


def test_tokenizers_do_not_affect_each_other():
    listing = Tokenizer(TokenizerOptions(user_words=["数字游民"]).snapshot())
    assert listing.tokenize(["数字游民"]) == ["数字游民"]
    assert cut("数字游民") == "数字 游民"
    assert listing.tokenize(["数字游民"]) == ["数字游民"]


FRAGMENTS = [
    *"北京大学的猫後著坏 \n\x1e\0\u200b\u0301<>&@.'éＡ1😀\ud800",
    "<b",
    "=",
    "http://",
    "-->",
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=20).map("".join)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(TEXTS, max_size=5), st.sampled_from(list(MODES)))
def test_rows_are_independent_and_tokens_are_visible(texts, mode):
    options = TokenizerOptions(mode=mode, user_words=["京大", "a 1"], remove_mentions=True)
    tokenizer = Tokenizer(options.snapshot())
    together = tokenizer.tokenize(texts)
    assert together == [tokenizer.tokenize([text])[0] for text in texts]
    assert together == [" ".join(runs) for runs in tokenizer.runs(texts)]
    assert all(cell == " ".join(cell.split()) and "\u200b" not in cell for cell in together)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text("北京大学生活动物理想开发展示我住", max_size=30))
def test_part_of_speech_filter_never_moves_a_boundary(text):
    tokens = iter(cut(text).split())
    assert all(kept in tokens for kept in cut(text, parts_of_speech=["noun", "verb"]).split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_word_list_files(tmp_path, encoding):
    path = tmp_path / "words.txt"
    lines = "数字游民 5 n\r\n\r\n乡村振兴\t3\r\niPhone 15\r\n云计算 5 n 多余\r\n"
    path.write_bytes(lines.encode(encoding))
    words, (problem,) = word_lists.parse_user_words(word_lists.read_word_list(path))
    assert words == {"数字游民": "noun", "乡村振兴": None, "iPhone 15": None}
    assert "line 5" in problem


def test_synonym_lines():
    synonyms, (problem,) = word_lists.parse_synonyms(["北大，燕园 → 北京大学", "清华", "a\tb"])
    assert synonyms == {"北大": "北京大学", "燕园": "北京大学", "a": "b"}
    assert "line 2" in problem


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "x"}, "rjieba, jieba"),
        ({"parts_of_speech": ["n"]}, "noun"),
        ({"parts_of_speech": []}, "at least one"),
        ({"synonyms": {"甲": "乙", "乙": "甲"}}, "circle"),
    ],
)
def test_bad_options_name_the_way_out(options, message):
    with pytest.raises(ZhTextError, match=message):
        cut("猫", **options)
