"""Sentences on reading, splitting and tokenizing."""

from ...core.reading.decoding import ENCODING_LABELS
from ...core.reading.grid import LINES, PARAGRAPHS
from ...core.runtime.i18n import _, respoken
from ...core.tokenizing.parts_of_speech import KINDS
from .run import Run, Sentences
from .wording import clauses, listed, series


def dropped_rows() -> dict[str, str]:
    """By the option of Load Texts that drops them."""
    return {
        "drop_empty": _("rows with no text"),
        "drop_duplicates": _("duplicate rows"),
        "drop_repeated_texts": _("repeated texts"),
        "drop_near_copies": _("near copies"),
    }


def reading(run: Run) -> Sentences:
    used, found = run.used, run.found
    source = _("the folder “{}”") if found.is_folder else _("the file “{}”")
    details = series(_file_details(run))
    yield _("The data consisted of {rows:,} rows, read from {source}{details}.").format(
        rows=found.rows_read,
        source=source.format(used.path),
        details=details and _(" ({})").format(details),
    )
    if used.text:
        yield _("The text was in {}.").format(_columns(run, used.text))
    kinds = {"text": _("text"), "category": _("a category"), "number": _("a number")}
    kinds |= {"time": _("a time"), "feature": _("a feature"), "target": _("the target")}
    kinds |= {"meta": _("side information"), "skip": _("unused")}
    if chosen := [*used.types.items(), *used.roles.items()]:
        said = _("“{name}” as {kind}")
        treated = (said.format(name=run.shown.name(n), kind=kinds[kind]) for n, kind in chosen)
        yield _("Columns were treated as follows: {}.").format(clauses(treated))
    if not used.blank_non_answers:
        yield _("Non-answers, such as a bare “无”, were kept as text.")
    elif found.non_answers:
        said = _("Non-answers, such as a bare “无”, were counted as no text (n = {:,}).")
        yield said.format(found.non_answers)
    dropped = [
        _("{what} (n = {count:,})").format(what=what, count=found.dropped.get(option, 0))
        for option, what in dropped_rows().items()
        if getattr(used, option)
    ]
    if dropped:
        yield _("After {dropped} were dropped, {rows:,} rows remained.").format(
            dropped=listed(dropped), rows=run.rows
        )
    else:
        yield _("Neither empty nor repeated rows were dropped.")


def _file_details(run: Run) -> Sentences:
    used = run.used
    if used.sheet:
        yield _("sheet “{}”").format(used.sheet)
    if used.encoding:
        yield _("{} encoding").format(ENCODING_LABELS.get(used.encoding, used.encoding))
    if used.separator is not None:
        yield {
            ",": _("separated by commas"),
            "\t": _("separated by tabs"),
            LINES: _("one document a line"),
            PARAGRAPHS: _("one document a paragraph"),
        }.get(used.separator, _("separated by “{}”").format(used.separator))
    if used.header_row is not None:
        yield _("header in row {}").format(used.header_row) if used.header_row else _("no header")
    if used.date_order:
        is_day_first = used.date_order == "day-first"
        yield _("dates as day/month/year") if is_day_first else _("dates as month/day/year")


def _columns(run: Run, names: list[str]) -> str:
    return (_("the column {}") if len(names) == 1 else _("the columns {}")).format(
        run.columns(names)
    )


def splitting(run: Run) -> Sentences:
    used = run.used
    if used.rows == "lines":
        yield _("The rows were joined as the lines of longer documents.")
    unit = {
        "chapter": _("chapters"),
        "paragraph": _("paragraphs"),
        "sentence": _("sentences"),
        "clause": _("clauses"),
        "length": _("parts of at most {} characters").format(used.length),
    }[used.by]
    yield _(
        "The documents (n = {documents:,}) in {column} were split into {unit}, and these "
        "{parts:,} parts were the units of analysis."
    ).format(
        documents=run.found.documents,
        column=_columns(run, [used.column]),
        unit=unit,
        parts=run.found.rows_made,
    )
    if used.folds:
        yield _("Whole documents were dealt into {} folds for validation.").format(used.folds)


def converting(run: Run) -> Sentences:
    used = run.used
    if used.columns:
        said = _("Amounts written like “1.2万” in {} were converted to numbers.")
        yield said.format(_columns(run, used.columns))
        if used.m_is_million:
            yield _("A small m was read as million.")
    if used.lengths:
        yield _("The length in characters of {} was added as a feature.").format(
            _columns(run, used.lengths)
        )


def tokenizing(run: Run) -> Sentences:
    used = run.used
    said = {
        "precise": _("The text in {columns} was segmented with {engine} in precise mode."),
        "search": _("The text in {columns} was segmented with {engine} in search mode."),
        "full": _("The text in {columns} was segmented with {engine} in full mode."),
        "characters": _("The text in {columns} was cut into single characters."),
        "segmented": _("The text in {columns} was already segmented, and was cut at its spaces."),
    }[used.mode]
    yield said.format(columns=_columns(run, used.column), engine=used.engine)
    yield run.listing(_("The dictionary was extended with {}."), _("User words"), used.user_words)
    if used.rules == 1:
        yield _("The cleaning rules were those of release 0.1.")
    yield from _cleaning(run)
    yield from _word_filters(run)
    yield _("This left {:,} tokens.").format(run.found.tokens)
    if empty := run.found.without_tokens:
        yield _("Documents with no token (n = {:,}) stayed in the data.").format(empty)


def _cleaning(run: Run) -> Sentences:
    used = run.used
    conversions = {
        "fold_width": _("full-width characters to half-width"),
        "lowercase": _("capitals to lower case"),
        "simplify": _("Traditional to Simplified Chinese"),
    }
    removals = {
        "remove_punctuation": _("punctuation marks"),
        "remove_urls": _("web addresses"),
        "remove_html": _("HTML tags"),
        "remove_platform_text": _("markers added by platforms"),
        "remove_emoji": _("emoji"),
        "remove_numbers": _("numbers"),
        "remove_mentions": _("@mentions"),
    }
    for options, is_on, said in (
        (conversions, True, _("The text was normalised by converting {}.")),
        (conversions, False, _("There was no conversion of {}.")),
        (removals, True, _("Cleaning removed {}.")),
        (removals, False, _("Cleaning kept {}.")),
    ):
        if names := [name for key, name in options.items() if getattr(used, key) == is_on]:
            yield said.format(listed(names))
    said = _("Set phrases were taken out before segmentation: {}.")
    yield run.listing(said, _("Phrases removed"), used.remove_phrases)
    said = _("Each text was cut off before the first of these phrases: {}.")
    yield run.listing(said, _("Phrases that end a text"), used.cut_off_at)


def _word_filters(run: Run) -> Sentences:
    used = run.used
    said = _("Synonyms were merged by these rules: {}.")
    yield run.listing(said, _("Synonyms"), [f"{a} → {b}" for a, b in used.synonyms.items()])
    if run.asked.stop_words is None:
        said = _("The add-on's built-in stop words ({}) were removed.")
    else:
        said = _("Stop words ({}) were removed.")
    stopped = [
        run.listing(said, _("Stop words"), used.stop_words),
        run.listing(
            _("Stop words chosen for this study ({}) were removed."),
            _("Further stop words"),
            used.extra_stop_words,
        ),
    ]
    yield from stopped
    if any(stopped):
        said = _("Exceptions were made for {}.")
        yield run.listing(said, _("Exceptions to the stop words"), used.keep_words)
        if used.keep_negations:
            yield _("Negations such as “不” were kept even where listed.")
        else:
            yield _("Negations among the stop words were removed too.")
    else:
        yield _("No stop words were removed.")
    if used.min_length > 1:
        yield _("Words of fewer than {} characters were dropped.").format(used.min_length)
    else:
        yield _("Words of one character were kept.")
    if used.parts_of_speech is not None:
        kinds = listed(respoken(KINDS[kind]) for kind in used.parts_of_speech)
        yield _("Only these parts of speech were kept: {}.").format(kinds)
