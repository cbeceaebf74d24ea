"""Sentences on the steps that label each document: sentiment, codes and the classifier."""

from ...core.runtime.i18n import _
from .run import Run, Sentences
from .wording import figure_of, quoted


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
    ).format(columns=quoted(found.columns), lexicon=lexicon)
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
