"""The text of a Word document."""

import re
from pathlib import Path
from xml.etree.ElementTree import XMLParser

from ..runtime.progress import Progress
from . import formats, limits

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_BLOCK_BYTES = 1 << 18
_BREAKS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
# Second copies of text boxes and of moved text, tab stops, and pinyin above characters.
_UNSEEN = {"Fallback", "moveFrom", "tabs", "rt"}


class _Collector:
    """Takes the text as the XML streams by. A whole tree needs many times the file's size."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.unseen_depth = 0
        self.in_text = False

    def start(self, tag: str, attributes: dict) -> None:
        name = tag.rpartition("}")[2]
        self.unseen_depth += name in _UNSEEN
        self.in_text = name == "t"

    def data(self, text: str) -> None:
        if self.in_text:
            self._add(text)

    def end(self, tag: str) -> None:
        name = tag.rpartition("}")[2]
        self.unseen_depth -= name in _UNSEEN
        self.in_text = False
        if name in _BREAKS:
            self._add(_BREAKS[name])

    def _add(self, text: str) -> None:
        if not self.unseen_depth:
            self.length += len(text)
            limits.check_length(self.length)
            self.pieces.append(text)


def word_text(path: Path, progress: Progress) -> str:
    """Paragraphs, tables and text boxes, with tracked changes accepted."""
    collector = _Collector()
    parser = XMLParser(target=collector)
    with formats.open_package(path) as package:
        part = next((p for p in package.infolist() if _MAIN_PART.fullmatch(p.filename)), None)
        if part is None:
            raise formats.damaged()
        with package.open(part) as xml:
            while block := xml.read(_BLOCK_BYTES):
                progress(xml.tell() / part.file_size)
                parser.feed(block)
        parser.close()
    return "".join(collector.pieces).strip("\n")
