"""Sorting documents into the user's own categories, by the words that they use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from Orange.data import DiscreteVariable, Table, Variable

from ..core.coding import coder
from ..core.coding.codebook import check_size, parse_codebook
from ..core.coding.coder import Catch, Coder, as_columns
from ..core.coding.rules import parse_rules
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.runtime.options import check_options, option
from ..core.runtime.progress import Progress, no_progress
from ..core.runtime.remarks import Remarks
from ..figures.figure import COLOURS
from ..figures.word_bars import WordBars
from ..figures.word_panels import Entry, Panel
from ..tables import marks
from ..tables.building import listing, rebuild, unused_names
from ..tables.derived import DerivedColumn
from ..tables.documents import Documents
from ..tables.history import Lineage
from ..tables.step import Result, Step

NO_CODE = ""
"""Stands for the documents that no code has caught."""
_NAMED = 8


@dataclass
class Coded(Result):
    documents: Documents
    coder: Coder
    catches: dict[str, Catch]
    has_text: np.ndarray

    def rows(self, code: str) -> np.ndarray:
        return self._uncoded if code == NO_CODE else self.catches[code].rows

    def code_table(self) -> Table:
        """A row for each code, and a last one for the documents with none."""
        counts = np.array([len(self.rows(code)) for code in (*self.catches, NO_CODE)])
        missed = [len(catch.missed_rows) for catch in self.catches.values()]
        return listing(
            "codes",
            {"code": [*self.catches, _("(no code)")], "words": [*self.coder.entries, ""]},
            {
                "documents": counts,
                "share": counts / self.has_text.sum(),
                "left out as negated": np.array([*missed, 0]),
            },
        )

    def figure(self) -> WordBars:
        counts = {code: len(self.rows(code)) for code in self.catches}
        return code_bars(counts, int(self.has_text.sum()), len(self._uncoded))

    @cached_property
    def _uncoded(self) -> np.ndarray:
        uncoded = self.has_text.copy()
        for catch in self.catches.values():
            uncoded[catch.rows] = False
        return np.flatnonzero(uncoded)


def code_bars(counts: Mapping[str, int], total: int, uncoded: int) -> WordBars:
    """A bar for each code, the commonest first."""
    entries = [
        Entry(code, code, count, f"{count:,} ({count / total:.1%})")
        for code, count in sorted(counts.items(), key=lambda each: -each[1])
    ]
    title = _("Documents: {:,} · With no code: {:,}").format(total, uncoded)
    return WordBars(
        [Panel(title, COLOURS[0], entries, _("There are no codes yet."))],
        _("The number and share of documents with each code. A document may have several."),
    )


@dataclass
class CodeTexts(Step):
    """Adds a no/yes meta for each code. It is missing in a row with no text."""

    codes: Mapping[str, str | Sequence[str]] | str = field(default_factory=dict)
    """Each name with its words and rules, or the text of a codebook."""
    negated: str = option(
        coder.BY_SENSE,
        _("A word after 不 or 没有"),
        _("By its sense, 不干净 is not 干净, but 没有早餐 is still about 早餐."),
        choices={
            coder.BY_SENSE: _("Counts by its sense"),
            coder.ALWAYS: _("Always counts"),
            coder.NEVER: _("Never counts"),
        },
    )
    within: str = option(
        coder.DOCUMENT,
        _("+ and - look within"),
        _("How near each other the words of 房间+小 or 苹果-手机 must be."),
        choices={
            coder.DOCUMENT: _("The document"),
            coder.SENTENCE: _("One sentence"),
            coder.CLAUSE: _("One clause"),
        },
    )

    learns = False

    def run(self, data: Table, progress: Progress = no_progress) -> Coded:
        check_options(self)
        documents, remarks = Documents(data), Remarks()
        if not documents.text_columns:
            raise ZhTextError(_("The data has no text column. Load documents with Load Texts."))
        entries, tokens = self._entries(), documents.tokens
        options = self.negated, self.within, documents.synonyms(), tokens is not None
        fitted = Coder(list(entries.values()), *options)
        catches = fitted.catch(documents.corpus, progress)
        has_text = documents.texts().filled()
        if not has_text.any():
            raise ZhTextError(_("There is no text to code. Check the widgets before this one."))

        read = dict.fromkeys([*documents.text_columns, *([] if tokens is None else [tokens])])
        lineage = Lineage.of(self, data, [] if tokens is None else [tokens]).completed(
            {"codes": entries}, columns=[column.name for column in documents.text_columns]
        )
        derivation = lineage.derivation(fitted, texts=list(read))
        earlier = [c for c in data.domain.metas if marks.named_by(c, marks.CODE) in entries]
        columns = []
        for index, (code, name) in enumerate(
            _column_names(entries, data, earlier, remarks).items()
        ):
            source = DerivedColumn(derivation, index)
            columns.append(DiscreteVariable(name, ("no", "yes"), compute_value=source))
            columns[-1].attributes[marks.CODE] = marks.naming(code)
        added = list(zip(columns, as_columns(catches, has_text).T, strict=True))
        table = rebuild(data, add_metas=added, drop_metas=earlier, lineage=lineage)
        by_name = dict(zip(entries, catches, strict=True))
        remarks += _remarks(by_name, has_text, tokens is not None)
        return Coded(table, remarks, documents, fitted, by_name, has_text)

    def _entries(self) -> dict[str, str]:
        codes = parse_codebook(self.codes) if isinstance(self.codes, str) else self.codes
        if not isinstance(codes, Mapping) or not all(map(_is_code, codes.items())):
            raise ZhTextError(_("Give each code a name and a list of words, all of them as text."))
        entries = {
            name: words if isinstance(words, str) else "，".join(filter(None, words))
            for name, words in codes.items()
        }
        check_size(entries)
        for name, words in entries.items():
            try:
                parse_rules(words)
            except ZhTextError as error:
                raise ZhTextError(_("Code “{}”: {}").format(name, error)) from None
        return entries


def _is_code(code: tuple[object, object]) -> bool:
    name, words = code
    is_list = isinstance(words, str | list | tuple) and all(isinstance(w, str) for w in words)
    return is_list and isinstance(name, str) and bool(name.strip())


def _column_names(
    codes: Mapping[str, str], data: Table, replaced: list[Variable], remarks: Remarks
) -> dict[str, str]:
    """After TF-IDF Matrix, a code's name is often that of a term."""
    gone = {column.name for column in replaced}
    others = [c for c in data.domain.variables + data.domain.metas if c.name not in gone]
    taken = {column.name for column in others}
    if clashing := [code for code in codes if code in taken]:
        remarks.notes.append(
            _("Other columns have these names, so “(code)” is added to them: {}").format(
                _some_of(clashing)
            )
        )
    wanted = [f"{code} (code)" if code in taken else code for code in codes]
    return dict(zip(codes, unused_names(wanted, others), strict=True))


def _remarks(catches: Mapping[str, Catch], has_text: np.ndarray, has_tokens: bool) -> Remarks:
    remarks = Remarks()
    if idle := [name for name, catch in catches.items() if not len(catch.rows)]:
        remarks.warnings.append(
            _("No document has these codes: {}. Try other words.").format(_some_of(idle))
        )
    if blank := np.count_nonzero(~has_text):
        remarks.notes.append(_("Rows with no text, left out of the shares: {:,}").format(blank))
    if not has_tokens:
        remarks.notes.append(
            _(
                "Put Chinese Tokenizer before this widget to get suggestions, and to keep 贵 from "
                "being found in 宝贵."
            )
        )
    return remarks


def _some_of(names: list[str]) -> str:
    return ", ".join(names[:_NAMED]) + "…" * (len(names) > _NAMED)
