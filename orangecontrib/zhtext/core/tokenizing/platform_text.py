"""What Weibo, Bilibili, Xiaohongshu, Douyin and crawlers add to the words of a post."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from .engines import rjieba_instance
from .pairs import PairFinder
from .parts_of_speech import kind_of
from .pieces import END

_NAME = r"[\w·.-]{1,30}+"
_LINE_START = rf"(?<![^\n{END}])"
_LINE_END = rf"(?=[ \u200b\ue000-\uf8ff]*+(?:[\r\n{END}]|//|\Z))"
_VIDEO = "的(?:微博|秒拍|酷燃)(?:视频|直播|視頻)"

# \theta and C:\new are no line breaks.
ESCAPED_BREAK = r"\\\\?(?:[nrt](?![a-z])|n(?<=[^ -~]\\n)|n(?<=\\[nr]\\n))"
ESCAPE = re.compile(rf"{ESCAPED_BREAK}|\\(?:xa0|u(?:200[b-f]|3000|00a0|feff|e[0-9a-f]{{3}}))")

# Platforms add new emoticons every month, so they are known by their shape: [捂脸], [笑哭R],
# [doge], [热词系列_知识增加]. Not [1], and not the text of a Markdown link.
EMOTICON = re.compile(
    r"\[(?:[^\W_]{1,20}+(?:_[^\W_]{1,12}+){1,2}|666|[A-Za-z]{2,14}"
    r"|(?=[0-9A-Za-z]*+[\u4e00-\u9fff])[0-9A-Za-z\u4e00-\u9fff]{1,8})\](?!\(http)"
)
_PICTURED = re.compile("[笑哭泪脸心赞怒汗花瑰阳月瓜狗猫头手拳嘴眼牙糕酒啡烛礼包笔]")


def _alone(phrase: str) -> str:
    """Where it is no part of a sentence, as it is in 他转发微博称."""
    return rf"{phrase}(?<![^\W\dA-Za-z]{phrase})(?!\w)"


# Every match of a pattern holds one of its signs. Those that start with a rare character are the
# quickest to look for.
_STUBS = [
    (reason, signs.split(), re.compile(pattern))
    for reason, signs, pattern in (
        ("reply", "//", rf"// ?@(?:{_NAME} ?[:：]|{_NAME}(?![^\s/]))"),
        ("reply", "回复 回覆", rf"回[复覆](?: ?@{_NAME}|(?<![^\n{END}]..) {_NAME}) ?[:：]"),
        ("reply", "转发微博 轉發微博", f"{_alone('转发微博')}|{_alone('轉發微博')}"),
        ("reply", "Repost", rf"{_LINE_START}Repost{_LINE_END}"),
        (
            "video",
            "博视频 博直播 博視頻 秒拍 酷燃",
            # L is how Weibo's icon is copied. Without it, only a space shows where a name starts.
            rf"L(?<![A-Za-z]L)(?:(?!(?<=[^ -~])L)[\w·-]){{1,30}}?{_VIDEO}"
            rf"|(?<=[ #\ue000-\uf8ff])[\w·-]{{1,20}}?{_VIDEO}(?!\w)|{_VIDEO}{_LINE_END}",
        ),
        ("video", "微博视频 秒拍视频", f"L(?:微博|秒拍)视频|{_alone('微博视频')}"),
        ("video", "享图片 享视频", f"{_alone('分享图片')}|{_alone('分享视频')}"),
        ("video", "查看图片 论配图", f"¡?(?:{_alone('查看图片')}|{_alone('评论配图')})"),
        ("video", "[组图", r"\[组图共\d+张\](?:\s*原图)?"),
        ("link", "页链接 頁鏈接", "(?:(?<![A-Z])O)?(?:网页链接|網頁鏈接)"),
        ("link", "抽奖详情 示地图", f"O抽奖详情|{_alone('抽奖详情')}|{_alone('显示地图')}"),
        (
            "link",
            "抖音 制此链接 制本条信息",
            rf"(?:\d\.\d\d [ -~]{{0,30}})?复制打开抖音(?:极速版)?[，,]看看"
            rf"(?:【[^【】{END}]{{1,40}}作品】)?"
            r"|复制此链接[，,]打开(?:Dou|抖)音搜索[，,]直接观看视频"
            r"|复制本条信息[，,]打开【小红书】App查看精彩内容",
        ),
        ("link", "助手", r"@(?:抖音|(?i:dou)\+)小助手"),
        (
            "more",
            "展开 收起",
            rf"(?:展开|收起)(?:全文(?:[cd](?![a-z])|(?!\w))|[cd](?![A-Za-z])(?!\w))"
            rf"|展开(?:(?<=\.\.展开)|(?<=…展开)){_LINE_END}",
        ),
        ("more", "全文", rf"全文(?:(?<=\.\.全文)|(?<=…全文)|(?<=[.…] 全文)){_LINE_END}"),
        ("escape", "_x000D_", "_x000D_"),
    )
]
_SIGNS = [sign for _reason, signs, _pattern in _STUBS for sign in signs]
_SIGN_STARTS = PairFinder((sign[0] for sign in _SIGNS), (sign[1] for sign in _SIGNS))


def without_stubs(text: str, gap: Callable[[str, re.Match[str]], str]) -> str:
    """`gap` gives what stands in place of a stub. Only documents with a sign are searched."""
    pairs = {text[start : start + 2] for start in _SIGN_STARTS.positions(text)}
    for reason, signs, pattern in _STUBS:
        for sign in signs:
            if sign[:2] in pairs:
                text = "".join(
                    _replaced_near(sign, partial(pattern.sub, partial(gap, reason)), text)
                )
    return text


def _replaced_near(sign: str, replace: Callable[[str], str], text: str) -> Iterator[str]:
    end = 0
    while (found := text.find(sign, end)) >= 0:
        start = max(end, text.rfind(END, end, found) + 1)
        yield text[end:start]
        end = text.find(END, found) + 1 or len(text)
        yield replace(text[start:end])
    yield text[end:]


def is_label(code: re.Match[str]) -> bool:
    """Whether a bracket that opens a line names its subject, as in [英超]曼联取胜."""
    text, (start, end) = code.string, code.span()
    opens = start == 0 or text[start - 1] in ("\n", END)
    return opens and text[end : end + 2].lstrip(" ")[:1].isalnum() and _is_subject(code[0][1:-1])


@lru_cache(maxsize=4096)
def _is_subject(word: str) -> bool:
    return (
        len(word) > 1
        and not _PICTURED.search(word)
        and rjieba_instance().has_word(word)
        and kind_of(word) in ("noun", "name", "place", "organisation")
    )
