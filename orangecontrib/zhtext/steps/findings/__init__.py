"""One Word document or workbook, from all the tables of a study."""

import os
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from warnings import warn

from Orange.data import Table

from ...core.runtime.checks import check_choice
from ...core.runtime.errors import ZhTextError
from ...core.runtime.i18n import LANGUAGE, LANGUAGES, _, respoken, speaking
from ...core.runtime.options import check_options, option
from ...core.runtime.progress import Progress, no_progress
from ...core.runtime.remarks import Remarks
from ...core.runtime.writing import replacing
from ...figures.printing import WIDTH
from ..methods import Methods, methods_of
from . import (
    corpus_sections,
    factor_section,
    label_sections,
    summary_sections,
    theme_sections,
    trend_section,
)
from .paper import COUNT, Column, Heading, Paper
from .sources import Study

ENDINGS = (".docx", ".xlsx")
METHODS = "methods"
# Each adds to the paper what it finds in the tables, which may be nothing.
_RESULTS = {
    "data": (_("The data"), corpus_sections.data),
    "words": (_("Frequent words"), corpus_sections.frequent_words),
    "themes": (_("Themes"), theme_sections.themes),
    "map": (_("Map of the documents"), theme_sections.document_map),
    "factors": (_("Factor analysis"), factor_section.factors),
    "keywords": (_("Keywords"), summary_sections.keywords),
    "sentiment": (_("Sentiment"), label_sections.sentiment),
    "codes": (_("Codes"), label_sections.codes),
    "trends": (_("Trends and comparisons"), trend_section.trends),
    "network": (_("Word network"), summary_sections.network),
    "classifier": (_("Classification"), label_sections.classifier),
}
SECTIONS = {METHODS: _("Methods")} | {key: title for key, (title, _add) in _RESULTS.items()}
_MOST_PRINTED_ENTRIES = 3000


@dataclass
class Findings:
    paper: Paper
    methods: Methods
    written: list[str]
    """The sections that the tables had something for."""
    remarks: Remarks

    def write_to(self, path: str | os.PathLike, progress: Progress = no_progress) -> None:
        # Imported here, as python-docx is slow to import.
        from .word_file import write_word
        from .workbook_file import write_workbook

        write = write_word if _ending(path) == ".docx" else write_workbook
        with replacing(path) as draft:
            write(self.paper, draft, progress)


@dataclass
class SaveFindings:
    """`columns` are those that are quoted; None takes the text alone. `sections` are keys of
    `SECTIONS`; None takes all.
    """

    columns: Sequence[str] | None = None
    sections: Sequence[str] | None = None
    language: str = option(LANGUAGE, _("Language"), choices=LANGUAGES)
    quotes: int = option(2, _("Quotes for each group"), bounds=(1, 10))
    width: float = option(
        WIDTH,
        _("Width of figures (cm)"),
        _("The text of the page is 15 cm wide."),
        bounds=(6.0, 15),
        decimals=1,
    )
    grey: bool = option(False, _("Figures in black and white"))

    def run(self, tables: Sequence[Table], progress: Progress = no_progress) -> Findings:
        check_options(self)
        sections = SECTIONS if self.sections is None else _names(self.sections)
        for section in sections:
            check_choice("sections", section, SECTIONS)
        study = Study(tables, None if self.columns is None else _names(self.columns), self.quotes)
        for name in study.ticked:
            check_choice("columns", name, study.columns())
        remarks = Remarks()
        if study.unused:
            message = _(
                "Nothing is written for: {}. Link the main output of a Chinese Text widget, such "
                "as Data, Keywords, Trends or Links."
            ).format(", ".join(f"“{table.name}”" for table in study.unused))
            if len(study.unused) == len(tables):
                raise ZhTextError(message)
            remarks.warnings.append(message)
        with speaking(self.language):
            findings = self._compose(study, sections, progress)
        if METHODS in sections and findings.methods.has_gaps:
            remarks.notes.append(
                _("The methods have a note in square brackets, which is for you to fill in.")
            )
        findings.remarks = remarks
        return findings

    def _compose(self, study: Study, sections: Container[str], progress: Progress) -> Findings:
        paper, methods = Paper(self.language, self.width, self.grey), methods_of(study.tables)
        blocks, has_methods = paper.blocks, METHODS in sections
        blocks.append(Heading(_("Findings of the text analysis"), 0))
        if has_methods:
            blocks.append(Heading(f"1  {respoken(SECTIONS[METHODS])}", 1))
            for text in methods.paragraphs:
                paper.say(text, "methods")
        chapter, start, written = 1 + has_methods, len(blocks), []
        for done, (key, (title, add)) in enumerate(_RESULTS.items()):
            progress(done / len(_RESULTS))
            before = len(blocks)
            if key in sections:
                add(paper, study)
            if len(blocks) > before:
                written.append(key)
                blocks.insert(before, Heading(f"{chapter}.{len(written)}  {respoken(title)}", 2))
        if written:
            blocks.insert(start, Heading(f"{chapter}  " + _("Results"), 1))
        if has_methods:
            _add_apparatus(paper, methods)
        return Findings(paper, methods, [METHODS] * has_methods + written, Remarks())


def _add_apparatus(paper: Paper, methods: Methods) -> None:
    if methods.references:
        paper.blocks.append(Heading(_("References"), 1))
    for reference in methods.references:
        paper.say(reference, "reference")
    if not methods.lists:
        return
    paper.blocks.append(Heading(_("Appendix"), 1))
    lists = {f"{at}. {title}": entries for at, (title, entries) in enumerate(methods.lists, 1)}
    is_cut = max(map(len, lists.values())) > _MOST_PRINTED_ENTRIES
    note = _("Word shows the first {:,} entries of a list, and the workbook has all.")
    paper.table(
        _("Word lists"),
        [
            Column(_("List"), list(lists)),
            Column(_("How many"), list(map(len, lists.values())), COUNT),
            Column(_("Entries"), list(map(_run_on, lists.values()))),
        ],
        note.format(_MOST_PRINTED_ENTRIES) * is_cut,
        [
            Column(_("List"), [title for title, entries in lists.items() for _entry in entries]),
            Column(_("Entries"), [entry for entries in lists.values() for entry in entries]),
        ],
    )


def _run_on(entries: list[str]) -> str:
    """The spaces let a line break between English words."""
    separator = "；" if any("，" in each or "、" in each for each in entries) else "、"
    return separator.join(" " * each.isascii() + each for each in entries[:_MOST_PRINTED_ENTRIES])


def _names(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


def _ending(path: str | os.PathLike) -> str:
    if (ending := Path(path).suffix.lower()) not in ENDINGS:
        raise ZhTextError(
            _('Cannot write "{name}". End the name with one of: {extensions}.').format(
                name=Path(path).name, extensions=", ".join(ENDINGS)
            )
        )
    return ending


def save_findings(tables: Table | Sequence[Table], path: str | os.PathLike, **options: Any) -> None:
    """Writes a .docx or an .xlsx from one table or several. See `SaveFindings` for the options."""
    tables = [tables] if isinstance(tables, Table) else tables
    is_listed = isinstance(tables, list | tuple) and all(isinstance(t, Table) for t in tables)
    if not (is_listed and tables):
        raise ZhTextError(_("Give a table, or a list of tables, and then the file's name."))
    _ending(path)
    findings = SaveFindings(**options).run(tables)
    for warning in findings.remarks.warnings:
        warn(warning, stacklevel=2)
    findings.write_to(path)
