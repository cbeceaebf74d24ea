"""Sentences on the steps that label each document: sentiment, codes and the classifier."""

from ...core.coding import coder
from ...core.runtime.i18n import _
from ..classification import COPIES, PARTS
from .run import Run, Sentences
from .wording import figure_of


def sentiment(run: Run) -> Sentences:
    used, found = run.used, run.found
    scored = [f"{word} {score:+g}" for word, score in used.lexicon.items()]
    own = run.entries(_("Sentiment words and their scores"), scored)
    if not used.built_in:
        lexicon = _("a lexicon of scored words ({})").format(own)
    elif own:
        lexicon = _("the add-on's built-in lexicon and further scored words ({})").format(own)
    else:
        lexicon = _("the add-on's built-in lexicon")
    yield _(
        "The sentiment of {columns} was scored from −1 to 1 with {lexicon}, taking negation and "
        "words of degree into account."
    ).format(columns=run.columns(found.columns), lexicon=lexicon)
    if used.adapt:
        yield _(
            "From the lexicon's verdicts, and without any rating, naive Bayes learnt weights for "
            "{:,} further words of this corpus, and adjusted those of the lexicon."
        ).format(found.learnt_words)
    else:
        yield _("No further words were learnt from the corpus.")
    yield _(
        "A score above {limit} counted as positive, one below −{limit} as negative, and any other "
        "as neutral."
    ).format(limit=figure_of(used.neutral))


def coding(run: Run) -> Sentences:
    used = run.used
    if not used.codes:
        return
    codebook = [f"{code} = {' '.join(words.split())}" for code, words in used.codes.items()]
    yield _(
        "The text in {columns} was coded by a codebook ({codebook}). A document got "
        "every code whose words it held."
    ).format(columns=run.columns(run.found.columns), codebook=run.entries(_("Codebook"), codebook))
    yield {
        coder.BY_SENSE: _(
            "A negated word counted by its sense: “不干净” is no use of “干净”, but “没有早餐” is "
            "still about “早餐”."
        ),
        coder.ALWAYS: _("Negated uses counted too."),
        coder.NEVER: _("Negated uses were left out."),
    }[used.negated]
    unit = {
        coder.DOCUMENT: _("the same document"),
        coder.SENTENCE: _("the same sentence"),
        coder.CLAUSE: _("the same clause"),
    }[used.within]
    yield _("Words joined by + (and) or - (without) were looked for in {}.").format(unit)


def classifying(run: Run) -> Sentences:
    used, found = run.used, run.found
    method = {
        "svm": _("a linear support vector machine (blended with naive Bayes on sparse features)"),
        "logistic": _("logistic regression"),
        "bayes": _("multinomial naive Bayes"),
    }[used.method]
    if used.learn_from == "text":
        features = _(
            "characters and their pairs, weighted by rarity and by their spread over classes"
        )
    else:
        features = _("the features described above, which were made anew from each training set")
    yield _(
        "A classifier for “{label}” was trained on {labelled:,} labelled documents by {method}, "
        "with all classes weighted alike. It learnt from {features}."
    ).format(
        label=run.shown.name(used.label), labelled=found.labelled, method=method, features=features
    )
    if used.folds:
        same = _("copies of a text, and rows with the same “{}”,")
        together = {
            COPIES: _("copies of a text"),
            PARTS: _("copies of a text, and the parts of a document,"),
        }.get(used.together, same.format(run.shown.name(used.together)))
        said = _(
            "It was scored by {folds}-fold cross-validation, in which {together} shared a fold."
        )
        yield said.format(folds=used.folds, together=together)
    else:
        yield _("Too few documents were labelled to score it.")
    if found.newly_labelled:
        yield _("It then labelled the other {:,} documents.").format(found.newly_labelled)
