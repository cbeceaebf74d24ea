"""Remakes the README's first picture: parts of the findings of the reviews flow, on its lab's data.

ZHTEXT_LANGUAGE=en python doc/make_result_picture.py [FOLDER]
ZHTEXT_LANGUAGE=zh python doc/make_result_picture.py [FOLDER]
"""

import sys
from copy import copy
from pathlib import Path

from AnyQt.QtCore import QSize, Qt
from PIL import Image, ImageOps, ImageQt

from orangecontrib.zhtext.bundled import DOC, FLOWS
from orangecontrib.zhtext.command.workflow import Workflow
from orangecontrib.zhtext.core.runtime.i18n import LANGUAGE
from orangecontrib.zhtext.core.runtime.progress import no_progress
from orangecontrib.zhtext.steps.findings.paper import Grid, Heading, Paper, Picture
from orangecontrib.zhtext.widgets.panels.paper_preview import PaperPreview, page_of

FOLDER = Path(sys.argv[1]) if sys.argv[1:] else DOC / "images"
PAGE, GAP, DESK = QSize(620, 880), 10, "#d9dce1"
NAMES = {
    "隔音": ("Noise", "噪音"),
    "卫生": ("Cleanliness", "卫生"),
    "位置": ("Location", "位置交通"),
    "前台": ("Front desk", "前台服务"),
    "早餐": ("Breakfast", "早餐"),
    "停车": ("Parking", "停车"),
}
# For each page: a section, the kind of its blocks to show, and which of them.
PAGES = [
    [("themes", Grid, [0]), ("map", Picture, [0])],
    [("keywords", Picture, [0]), ("sentiment", Picture, [0, 1])],
    [("trends", Picture, [0, 2])],
]


def findings_of_the_lab() -> tuple[Paper, list[str]]:
    with Workflow(FLOWS["reviews"]) as flow:
        flow.wait()
        table = flow.widget("Themes").editor.table
        for row in range(table.rowCount()):
            (names,) = (names for word, names in NAMES.items() if word in table.item(row, 0).text())
            table.item(row, 0).setText(names[LANGUAGE == "zh"])
            flow.wait()
        saving = flow.widget("Save Findings")
        saving.column_ticks = {"评分": True}
        saving.handleNewSignals()
        flow.wait()
        return saving.result_.paper, saving.result_.written[1:]


def excerpt(paper: Paper, written: list[str], parts: list) -> Image.Image:
    starts = [at for at, b in enumerate(paper.blocks) if isinstance(b, Heading) and b.level == 2]
    shown = copy(paper)
    shown.blocks = []
    for section, kind, chosen in parts:
        heading, *rest = paper.blocks[starts[written.index(section)] :]
        blocks = [block for block in rest if isinstance(block, kind)]
        shown.blocks += [heading, *(blocks[at] for at in chosen)]
    preview = PaperPreview("")
    preview.setVerticalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
    preview.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
    preview.setFrameShape(PaperPreview.NoFrame)
    preview.resize(PAGE)
    preview.show_page(page_of(shown, 1, no_progress))
    return ImageQt.fromqpixmap(preview.grab()).convert("RGB")


def main() -> None:
    paper, written = findings_of_the_lab()
    step = PAGE.width() + GAP
    desk = Image.new("RGB", (step * len(PAGES) - GAP, PAGE.height()), DESK)
    for place, parts in enumerate(PAGES):
        desk.paste(excerpt(paper, written, parts), (step * place, 0))
    ImageOps.expand(desk, GAP, DESK).save(FOLDER / f"result-{LANGUAGE}.png", optimize=True)


if __name__ == "__main__":
    main()
