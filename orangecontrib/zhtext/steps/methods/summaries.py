"""Sentences on the steps that sum the documents up: keywords, the word network and trends."""

from collections.abc import Mapping, Sequence

from ...core.runtime.i18n import _, respoken
from ...core.trends.bins import UNITS
from ...core.trends.shuffling import DEALS
from ...core.trends.significance import ADJUSTED, ANOVA, CHI_SQUARE, LEVEL
from ...core.words.overuse import FALSE_DISCOVERY_RATE
from .run import Run, Sentences


def keywords(run: Run) -> Sentences:
    used, score = run.used, run.found.score
    if used.per == "document":
        subject = _("each document")
    elif used.group is None:
        subject = _("all documents together")
    else:
        subject = _("each group of “{}”").format(run.shown.name(used.group))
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


def _spellings(words: Mapping[str, str | Sequence[str]]) -> list[str]:
    return [
        " = ".join(dict.fromkeys([word, *([others] if isinstance(others, str) else others)]))
        for word, others in words.items()
    ]


def network(run: Run) -> Sentences:
    used = run.used
    if used.words:
        names = _spellings(used.words)
        yield run.listing(_("A network was made of {}."), _("Words of the network"), names)
    else:
        said = _("A network was made of the {} most frequent content words.")
        if used.keywords:
            said = _("A network was made of the {} keywords that the authors listed most often.")
        yield said.format(used.top)
        said = _("These were passed over: {}.")
        yield run.listing(said, _("Words left out of the network"), used.without)
        if used.negation and not used.keywords:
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


def trends(run: Run) -> Sentences:
    used, found = run.used, run.found
    if found.follows == "words":
        words = _spellings(used.of) if isinstance(used.of, dict) else used.of
        subject = _("chosen words ({})").format(run.entries(_("Words followed"), words))
    elif found.follows == "codes":
        codes = map(run.shown.name, found.series)
        subject = _("the codes ({})").format(run.entries(_("Codes followed"), codes))
    else:
        subject = run.columns([used.of])
    measure = {
        "mean": _("means"),
        "share": _("shares of documents"),
        "documents": _("numbers of documents"),
        "rate": _("uses per 10,000 characters"),
        "uses": _("numbers of uses"),
    }[used.measure]
    if used.unit:
        groups = _("periods of one {}").format(respoken(UNITS[used.unit]).lower())
    elif used.step:
        groups = _("steps of {}").format(used.step)
    else:
        compared = run.shown.values(used.by, found.groups)
        groups = _("groups ({})").format(run.entries(_("Groups compared"), compared))
    yield _(
        "For {subject}, the {measure} were compared across “{by}” in {groups}, on {rows:,} rows "
        "and with 95% confidence intervals."
    ).format(
        subject=subject,
        measure=measure,
        by=run.shown.name(used.by),
        groups=groups,
        rows=found.rows_used,
    )
    if found.follows == "words":
        left_out = _("Negated uses were left out.")
        yield left_out if used.skip_negated else _("Negated uses counted too.")
    if found.test is None:
        yield _("There were too few groups or documents for a test.")
        return
    test = {
        CHI_SQUARE: _("Pearson's chi-square test"),
        ANOVA: _("Welch's analysis of variance"),
        ADJUSTED: _("a chi-square statistic adjusted for the variation between documents"),
    }[found.test]
    permuted = _(", with p from {:,} permutations where no formula held").format(DEALS)
    yield _(
        "Differences were tested by {test}{permuted}, at a level of {level}. Multiple tests were "
        "corrected by Holm's method{cited}."
    ).format(test=test, permuted=permuted * found.is_permuted, level=LEVEL, cited=run.cite("holm"))
    if found.units < found.rows_used:
        said = _("The rows were tested as {:,} whole documents, chapters or stretches.")
        yield said.format(found.units)
