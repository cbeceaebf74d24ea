"""Sentences on the steps that sum the documents up: keywords, the word network and trends."""

from ...core.runtime.i18n import _
from ...core.words.overuse import FALSE_DISCOVERY_RATE
from .run import Run, Sentences


def keywords(run: Run) -> Sentences:
    used, score = run.used, run.found.score
    if used.per == "document":
        subject = _("each document")
    elif used.group is None:
        subject = _("all documents together")
    else:
        subject = _("each group of “{}”").format(used.group)
    measure = {
        "count": _("their count"),
        "tf-idf": _("their TF-IDF weight"),
        "keyness": _(
            "the log-likelihood ratio G²{} against the other groups, adjusted for words that come "
            "in bursts"
        ).format(run.cite("keyness") if score == "keyness" else ""),
    }[score]
    yield _("For {subject}, up to {top} keywords were listed, ranked by {measure}.").format(
        subject=subject, top=used.top, measure=measure
    )
    if used.phrases:
        yield _("Negated words were counted apart, and frequent phrases as well.")
    else:
        yield _("Tokens were counted as they stood, without negation or phrases.")
    if used.content_only:
        yield _("Function words and numbers were left out.")
    if score == "keyness" and used.beyond_chance:
        yield _("Only differences beyond chance were kept, at {}.").format(_false_discoveries(run))
    elif score == "keyness":
        yield _("The differences were not tested.")
    if used.ties_by_first_use:
        yield _("Ties were listed in order of first use.")


def _false_discoveries(run: Run) -> str:
    return _("a false discovery rate of {rate:.0%}{cited}").format(
        rate=FALSE_DISCOVERY_RATE, cited=run.cite("false discoveries")
    )


def network(run: Run) -> Sentences:
    used = run.used
    if used.words:
        names = [" = ".join(dict.fromkeys([word, *own])) for word, own in used.words.items()]
        yield run.listing(_("A network was made of {}."), _("Words of the network"), names)
    else:
        yield _("A network was made of the {} most frequent content words.").format(used.top)
        said = _("These were passed over: {}.")
        yield run.listing(said, _("Words left out of the network"), used.without)
        if used.negation:
            yield _("A negated word counted as a word of its own.")
    unit = {
        "document": _("the same document"),
        "paragraph": _("the same paragraph"),
        "sentence": _("the same sentence"),
        "window": _("a window of {} words").format(used.window),
    }[used.within]
    measure = {
        "jaccard": _("the Jaccard index"),
        "npmi": _("normalised pointwise mutual information"),
        "count": _("that count"),
    }[used.measure]
    yield _(
        "Two words were linked if they occurred in {unit} at least {least} times, and the link's "
        "strength was {measure}."
    ).format(unit=unit, least=used.least, measure=measure)
    said = _(
        "Links were tested with the Cochran–Mantel–Haenszel test at {}, and those that chance "
        "could explain were left out."
    )
    if used.chance == "keep":
        said = _(
            "Links were tested with the Cochran–Mantel–Haenszel test at {}, but those that chance "
            "could explain were kept."
        )
    yield said.format(_false_discoveries(run))
    yield _("Communities were found by the Louvain method{}.").format(run.cite("louvain"))
    if used.drawn:
        yield _("The figure shows each word's {} strongest links.").format(used.drawn)
