"""The text of a Word document."""

import re
from xml.etree.ElementTree import XMLParser

from ..runtime.progress import Progress
from . import limits, refusals
from .grid import Document, Source
from .packages import open_package

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_OFF = {"0", "false", "off"}
_BLOCK_BYTES = 1 << 18
_BREAKS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
# Second copies of text boxes and of moved text, tab stops, and pinyin above characters.
_UNSEEN = {"Fallback", "moveFrom", "tabs", "rt"}
# The format of a paragraph's mark, and a run's format before a tracked change.
_OTHER_FORMATS = {"pPr", "rPrChange"}


class _Collector:
    """Takes the text as the XML streams by. A whole tree needs many times the file's size."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.unseen_depth = 0
        self.in_text = False
        self.hidden_runs: list[bool] = []
        """Whether each open run is hidden. A run can hold a text box with runs of its own."""
        self.in_formats = 0

    def start(self, tag: str, attributes: dict) -> None:
        name = tag.rpartition("}")[2]
        self.unseen_depth += name in _UNSEEN
        self.in_text = name == "t"
        self.in_formats += name in _OTHER_FORMATS
        if name == "r":
            self.hidden_runs.append(False)
        elif name == "vanish" and self.hidden_runs and not self.in_formats:
            self.hidden_runs[-1] = _OFF.isdisjoint(attributes.values())

    def data(self, text: str) -> None:
        if self.in_text:
            self._add(text)

    def end(self, tag: str) -> None:
        name = tag.rpartition("}")[2]
        self.unseen_depth -= name in _UNSEEN
        self.in_text = False
        self.in_formats -= name in _OTHER_FORMATS
        if name == "r":
            self.hidden_runs.pop()
        elif name in _BREAKS:
            self._add(_BREAKS[name])

    def _add(self, text: str) -> None:
        if not self.unseen_depth and not any(self.hidden_runs):
            self.length += len(text)
            limits.check_length(self.length)
            self.pieces.append(text)


def word_document(source: Source, progress: Progress) -> Document:
    """Paragraphs, tables and text boxes, then the notes. Tracked changes are accepted."""
    texts = []
    with open_package(source.path) as package:
        main = [part for part in package.infolist() if _MAIN_PART.fullmatch(part.filename)]
        if not main:
            raise refusals.damaged()
        notes = [package.getinfo(name) for name in _NOTES if name in package.namelist()]
        for part in main[0], *notes:
            collector = _Collector()
            parser = XMLParser(target=collector)
            with package.open(part) as xml:
                while block := xml.read(_BLOCK_BYTES):
                    progress(xml.tell() / part.file_size)
                    parser.feed(block)
            parser.close()
            texts.append("".join(collector.pieces).strip("\n"))
    return Document("\n".join(filter(None, texts)))
