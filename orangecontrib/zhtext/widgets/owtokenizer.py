"""The Chinese Tokenizer widget."""

from typing import Any

from AnyQt.QtCore import QPoint, QSize, Qt, QTimer
from AnyQt.QtWidgets import QLineEdit, QMenu
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Output

from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..core.tokenizing.parts_of_speech import KINDS
from ..core.tokenizing.token_filter import NEGATIONS
from ..steps.token_views import (
    FormPhrase,
    PreviewRow,
    Suggestion,
    other_words,
    preview,
    repeated_phrases,
    suggest_words,
    word_counts,
)
from ..steps.tokenizer import Tokenize, Tokenized
from ..tables.shown_names import shown_choices
from ..tables.text_columns import guess_text_columns, text_columns
from .base.jobs import SideJob
from .base.step import StepWidget
from .controls.listing_view import ListingView
from .controls.plain_text import label
from .controls.tick_list import TickList
from .panels.phrase_offers import PhraseOffers
from .panels.token_preview import TokenPreview
from .panels.tokenizer_tabs import OPTIONS, SWITCHES, TokenizerTabs

TYPING_PAUSE_MS = 700


class OWTokenizer(StepWidget):
    name = "Chinese Tokenizer"
    description = _("Cut Chinese text into words, clean it and remove stop words.")
    icon = "icons/tokenizer.svg"
    priority = 30
    keywords = "tokenize, segment, jieba, stop words, 分词, 切词, 停用词, 词性, 词频, 新词"

    class Outputs(StepWidget.Outputs):
        words = Output("Words", Table)

    columns = Setting(None, schema_only=True)  # None until the user chooses
    mode = Setting(Tokenize.mode)
    engine = Setting(Tokenize.engine)
    fold_width = Setting(Tokenize.fold_width)
    lowercase = Setting(Tokenize.lowercase)
    simplify = Setting(Tokenize.simplify)
    remove_punctuation = Setting(Tokenize.remove_punctuation)
    remove_urls = Setting(Tokenize.remove_urls)
    remove_html = Setting(Tokenize.remove_html)
    remove_platform_text = Setting(Tokenize.remove_platform_text)
    remove_emoji = Setting(Tokenize.remove_emoji)
    remove_numbers = Setting(Tokenize.remove_numbers)
    remove_mentions = Setting(Tokenize.remove_mentions)
    min_length = Setting(Tokenize.min_length)
    remove_phrases = Setting("", schema_only=True)
    cut_off_at = Setting("", schema_only=True)
    keep_negations = Setting(Tokenize.keep_negations, schema_only=True)
    default_stop_words = Setting(True)
    stop_words = Setting("", schema_only=True)
    keep_words = Setting("", schema_only=True)
    user_words = Setting("", schema_only=True)
    synonyms = Setting("", schema_only=True)
    show_kinds = Setting(False)
    filter_kinds = Setting(False)
    kinds = Setting(["noun", "verb", "adjective", "name", "place", "organisation", "foreign"])

    def __init__(self) -> None:
        super().__init__()
        self._chosen: list[str] | None = None
        self._preview_rows: list[PreviewRow] = []
        self.previewing = SideJob(self, self._set_preview, self._side_job_failed)
        self.counting = SideJob(self, self._show_words, self._side_job_failed)
        self.suggesting = SideJob(self, self._show_suggestions, self._side_job_failed)
        self.offering = SideJob(self, self._show_phrases, self._side_job_failed)
        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._typing.timeout.connect(self.commit.deferred)
        self.options = TokenizerTabs(self)
        self.views = gui.tabWidget(self.mainArea)
        self._add_preview(gui.createTabPage(self.views, _("Preview")))
        self._add_words(gui.createTabPage(self.views, _("Words")))
        self._add_suggestions(gui.createTabPage(self.views, _("New Words")))
        self.phrases = PhraseOffers(self.options.remove_phrases, self.options.cut_off_at)
        self.views.addTab(self.phrases, _("Repeated Phrases"))
        self.views.currentChanged.connect(self._suggest)

    def sizeHint(self) -> QSize:
        return QSize(1040, 620)

    def _add_preview(self, page: Any) -> None:
        self.search = QLineEdit(
            placeholderText=_("Show texts that contain…"), clearButtonEnabled=True
        )
        self.search.textChanged.connect(self._refresh_preview)
        self.preview = TokenPreview()
        self.preview.token_menu_requested.connect(
            lambda token, at: self.word_menu(token.word, token.removed_as).popup(at)
        )
        hint = _("Struck-out tokens are removed. Right-click a word to make it a stop word.")
        for part in self.search, self.preview, label(hint):
            page.layout().addWidget(part)

    def _add_words(self, page: Any) -> None:
        self.words = ListingView()
        self.words.setContextMenuPolicy(Qt.CustomContextMenu)
        self.words.customContextMenuRequested.connect(self._open_menu_in_words)
        page.layout().addWidget(self.words)

    def _add_suggestions(self, page: Any) -> None:
        self.suggestions_hint = label()
        self.suggestions = TickList()
        self.suggestions.toggled.connect(self.options.user_words.set_listed)
        page.layout().addWidget(self.suggestions_hint)
        page.layout().addWidget(self.suggestions)

    def data_changed(self) -> None:
        self._choose_columns()
        offered = [] if self.data is None else [c.name for c in text_columns(self.data.domain)]
        # The chosen ones first and in their order, in which their texts are joined.
        names = [] if self.data is None else [*(self._chosen or []), *offered]
        self.options.columns.show_items(shown_choices(self.data, names), self._chosen or [])
        self._refresh_preview()
        self._suggest()
        self._offer_phrases()

    def _choose_columns(self) -> None:
        """The stored choice, unless this is other data, with none of the chosen columns."""
        self._chosen = self.columns
        if self.data is not None and not any(n in self.data.domain for n in self.columns or ()):
            self._chosen = [column.name for column in guess_text_columns(self.data)] or None

    def choose_columns(self, names: list[str]) -> None:
        self.columns = self._chosen = names
        self._offer_phrases()
        self.changed()

    def make_step(self) -> Tokenize:
        return Tokenize(
            self._chosen,
            engine=self.engine,
            mode=self.mode,
            min_length=self.min_length,
            remove_phrases=self.remove_phrases,
            cut_off_at=self.cut_off_at,
            stop_words=None if self.default_stop_words else (),
            extra_stop_words=self.stop_words,
            keep_words=self.keep_words,
            user_words=self.user_words,
            synonyms=self.synonyms,
            parts_of_speech=tuple(self.kinds) if self.filter_kinds else None,
            **{setting: getattr(self, setting) for setting in SWITCHES},
        )

    def changed(self) -> None:
        self._typing.stop()
        self._refresh_preview()
        self.commit.deferred()

    def typed(self) -> None:
        """The preview follows each keystroke; the whole corpus waits for a pause."""
        self._refresh_preview()
        self._typing.start()

    def show_result(self, result: Tokenized | None) -> None:
        super().show_result(result)
        if result is None:
            self.counting.run(None)
        else:
            self.Outputs.words.invalidate()
            self.counting.run(lambda progress: word_counts(result, progress))

    def _show_words(self, words: Table | None) -> None:
        self.Outputs.words.send(words)
        if words is None:
            self.words.show_columns({})
            return
        self.words.show_columns(
            {
                _("Word"): words.get_column("word"),
                _("Count"): words.get_column("count"),
                _("Documents"): words.get_column("documents"),
                _("Part of speech"): [KINDS[kind] for kind in words.get_column("part of speech")],
            }
        )

    def _refresh_preview(self) -> None:
        step, data, wanted = self.make_step(), self.data, self.search.text()
        self.previewing.run(None if data is None else lambda progress: preview(step, data, wanted))

    def _set_preview(self, rows: list[PreviewRow] | None) -> None:
        self._preview_rows = rows or []
        self.show_preview()

    def show_preview(self) -> None:
        self.preview.show_rows(self._preview_rows, self.show_kinds)

    def _suggest(self) -> None:
        step, data = self.make_step(), self.data
        self.suggesting.run(None)
        self.suggestions_hint.clear()
        if data is not None and self.views.currentWidget() is self.suggestions.parent():
            self.suggestions_hint.setText(_("Looking for new words"))
            self.suggesting.run(lambda progress: suggest_words(step, data, progress))

    def _show_suggestions(self, found: list[Suggestion] | None) -> None:
        line = _("{word}    (now cut as {parts}; occurrences: {count})")
        labels = {
            s.word: line.format(word=s.word, parts=" / ".join(s.parts), count=s.count)
            for s in found or []
        }
        self.suggestions.show_items(labels, ())
        self.suggestions_hint.setText(
            _("These stick together in your texts. Tick a word to add it to your dictionary.")
            if found
            else _("No new words were found. A word must occur at least three times.")
        )

    def _offer_phrases(self) -> None:
        step, data = self.make_step(), self.data
        self.offering.run(None)
        if data is not None:
            self.offering.run(lambda progress: repeated_phrases(step, data, progress))

    def _show_phrases(self, found: list[FormPhrase] | None) -> None:
        self.phrases.show_phrases(found or [])
        title = _("Repeated Phrases") + (f" ({len(found)})" if found else "")
        self.views.setTabText(self.views.indexOf(self.phrases), title)

    def _open_menu_in_words(self, point: QPoint) -> None:
        index, model = self.words.indexAt(point), self.words.model()
        if index.isValid():
            word = model.columns[0][model.order[index.row()]]
            self.word_menu(word, None).popup(self.words.viewport().mapToGlobal(point))

    def word_menu(self, word: str, removed_as: str | None) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WA_DeleteOnClose)
        stopped = removed_as == "stop word"
        text = _("Keep “{}”") if stopped else _("Make “{}” a Stop Word")
        action = menu.addAction(text.format(word.replace("&", "&&")))
        action.triggered.connect(lambda: self._set_stop_word(word, not stopped))
        return menu

    def _set_stop_word(self, word: str, stop: bool) -> None:
        kept = other_words(self.keep_words, word)
        if stop and self.keep_negations and word in NEGATIONS:
            # The user has asked for this one to go, but not for those of an imported list.
            spared = self.result_.tokenizer.token_filter.spared if self.result_ else []
            kept += [other for other in spared if other != word]
            self.keep_negations = False
        if stop:
            self.options.stop_words.add([word])
        elif word in self.options.stop_words.lines():
            self.options.stop_words.remove(word)
        else:
            kept.append(word)
        self.keep_words = " ".join(kept)
        self.changed()

    def _side_job_failed(self, error: Exception) -> None:
        # The main job meets the same mistakes in the settings, and names them.
        if not isinstance(error, ZhTextError):
            self.show_error(error)

    def send_report(self) -> None:
        cleaning = [OPTIONS[name].label for name in SWITCHES if getattr(self, name)]
        kinds = [KINDS[kind] for kind in self.kinds] if self.filter_kinds else []
        items = [
            (_("Columns to cut"), ", ".join(shown_choices(self.data, self._chosen or []).values())),
            *(
                (OPTIONS[name].label, OPTIONS[name].describe(getattr(self, name)))
                for name in ("mode", "engine", "min_length")
            ),
            (_("Cleaning"), "; ".join(cleaning)),
            (_("Phrases to remove"), _abridged(self.remove_phrases)),
            (_("Cut each text off at"), _abridged(self.cut_off_at)),
            (_("Built-in stop words"), _("Removed") if self.default_stop_words else _("Kept")),
            (_("Stop words"), _abridged(self.stop_words)),
            (_("Never removed"), _abridged(self.keep_words)),
            (_("Dictionary"), _abridged(self.user_words)),
            (_("Synonyms"), _abridged(self.synonyms)),
            (_("Parts of Speech"), ", ".join(kinds)),
        ]
        self.report_settings((name, value) for name, value in items if value)

    def onDeleteWidget(self) -> None:
        self._typing.stop()
        super().onDeleteWidget()


def _abridged(word_list: str, most: int = 50) -> str:
    lines = [line for line in word_list.splitlines() if line.strip()]
    shown = "; ".join(lines[:most])
    return shown if len(lines) <= most else _("{} … (lines in all: {})").format(shown, len(lines))
