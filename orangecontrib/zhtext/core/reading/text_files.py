"""Files of plain text, whose content says what they are."""

import re

from ..runtime.progress import Progress
from . import limits, refusals
from .decoding import decode
from .delimited import read_delimited
from .grid import Document, Grid, Source
from .json_records import is_record, read_json
from .literature import export_style, grid_of_papers, papers_in
from .paragraphs import is_wrapped, paragraphs

_CONTENT = re.compile(r"[^\s,;]")
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")


def read_text_file(source: Source, progress: Progress) -> Grid:
    text, encoding, remarks = decode(source.path.read_bytes(), source.encoding)
    text = _without_fence(text)
    if not _CONTENT.search(text):
        raise refusals.empty()
    if source.path.suffix.lower() in _JSON_SUFFIXES:
        grid = read_json(text, progress)
    elif source.separator is not None:
        grid = read_delimited(text, source, progress)
    elif is_record(text[:100_000].partition("\n")[0]):
        raise refusals.misnamed("JSON Lines", ".jsonl")
    elif style := export_style(text):
        grid = grid_of_papers(list(papers_in(text, style, progress)), style.name)
        grid.is_tagged = True
    else:
        grid = read_delimited(text, source, progress)
    grid.encoding, grid.remarks = encoding, remarks + grid.remarks
    return grid


def _without_fence(text: str) -> str:
    """A table copied from a chat often brings the ``` lines around it."""
    if text.startswith("```") and (fenced := text.rstrip()).endswith("\n```"):
        return fenced.partition("\n")[2].removesuffix("```")
    return text


def plain_document(source: Source, progress: Progress) -> Document:
    text, encoding, remarks = decode(source.path.read_bytes(), source.encoding)
    limits.check_length(len(text))
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
    if is_wrapped(text) and not export_style(text):
        text = "\n".join(paragraphs(text))
    return Document(text, encoding, remarks)
