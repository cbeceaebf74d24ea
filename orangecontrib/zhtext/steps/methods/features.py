"""Sentences on making, choosing and reducing features."""

from ...core.embedding.fusion import TERMS_WEIGHT
from ...core.reduction.fa import MOST_TERM_COMMUNALITY
from ...core.reduction.methods import METHODS
from ...core.runtime.i18n import _, respoken
from ...core.selection.supervised import SEARCHES, Selector
from ...core.terms.scheme import SCHEME_LABELS
from ...core.terms.weighting import IDF_FORMS, TF_FORMS
from ...tables.shown_names import shown_term
from .run import Run, Sentences
from .wording import clauses, figure_of, listed


def weighting(run: Run) -> Sentences:
    used, kinds = run.used, []
    if used.words:
        runs = _("runs of up to {} words").format(used.word_ngrams)
        kinds.append(runs if used.word_ngrams > 1 else _("words"))
    if used.characters:
        runs = _("runs of up to {} characters").format(used.character_ngrams)
        kinds.append(runs if used.character_ngrams > 1 else _("single characters"))
    yield _(
        "Each document was represented by the weights of its {kinds}, starting from the add-on's "
        "“{scheme}” scheme."
    ).format(kinds=listed(kinds), scheme=respoken(SCHEME_LABELS[used.scheme]))
    yield _(
        "The weight was TF × IDF{cited}, with TF = {tf} and IDF = {idf}, where {symbols}."
    ).format(
        cited=run.cite("tf-idf"),
        tf=TF_FORMS[used.tf].formula,
        idf=IDF_FORMS[used.idf].formula,
        symbols=clauses(_symbols(TF_FORMS[used.tf].formula + IDF_FORMS[used.idf].formula)),
    )
    if used.norm == "none":
        yield _("The vectors were not normalised.")
    else:
        yield _("Each vector was scaled to an {} norm of 1.").format(used.norm.upper())
    if used.vocabulary is not None:
        yield run.listing(_("The vocabulary was fixed to {}."), _("Vocabulary"), used.vocabulary)
    elif used.buckets:
        yield _("The terms were hashed into {:,} buckets.").format(used.buckets)
    else:
        yield _(
            "Terms were kept if they occurred in at least {least} and at most {most} of the "
            "documents{cap}, which left {terms:,} of {found:,}."
        ).format(
            least=_bound(used.min_documents),
            most=_bound(used.max_documents),
            cap=_(", up to the {:,} most frequent").format(used.max_terms) * bool(used.max_terms),
            terms=run.found.terms,
            found=run.found.terms_found,
        )
    if used.other_columns:
        yield _("Beside the terms stood {columns}, encoded with a weight of {weight}.").format(
            columns=run.columns(used.other_columns), weight=figure_of(used.other_weight)
        )


def _symbols(formulas: str) -> Sentences:
    yield _("n is the term's count in the document")
    if "L" in formulas:
        yield _("L the document's length")
    if "df" in formulas:
        yield _("N the number of documents")
        yield _("df the number that contain the term")


def _bound(documents: float) -> str:
    return str(documents) if isinstance(documents, int) else f"{100 * documents:.10g}%"


def embedding(run: Run) -> Sentences:
    found = run.found
    yield _(
        "The text in {columns} was embedded in {width} dimensions by the language model “{model}” "
        "(checksum {digest}), run by CTranslate2 with 8-bit weights. A long text got the mean of "
        "its pieces."
    ).format(
        columns=run.columns(found.columns),
        width=found.width,
        model=run.used.model,
        digest=found.digest,
    )
    if found.term_axes:
        yield _(
            "These vectors were joined to {axes} latent axes of the terms, which had a weight of "
            "{weight} against their 1."
        ).format(axes=found.term_axes, weight=TERMS_WEIGHT)


def filtering(run: Run) -> Sentences:
    used, faults = run.used, []
    if used.max_missing is not None:
        said = _("more than {} of their values missing")
        if used.judge_metas:
            said = _("more than {} of their values missing (a rule applied to side columns too)")
        faults.append(said.format(_bound(float(used.max_missing))))
    if used.min_variance is not None:
        faults.append(_("a variance of at most {}").format(figure_of(used.min_variance)))
    if used.lowest_variance:
        faults.append(_("one of the {} lowest variances").format(used.lowest_variance))
    if used.max_correlation is not None:
        said = _("a correlation above {} with a feature that was kept")
        faults.append(said.format(figure_of(used.max_correlation)))
    if faults:
        yield _("Features were dropped for any of these: {}.").format(clauses(faults))
    if used.scale_variance:
        yield _("Variance was measured after scaling each feature to the range from 0 to 1.")
    if used.method is not None:
        yield from _selection(run)
    keep, drop = (map(shown_term, map(run.shown.name, pins)) for pins in (used.keep, used.drop))
    yield run.listing(_("Kept regardless: {}."), _("Features kept regardless"), keep)
    yield run.listing(_("Dropped regardless: {}."), _("Features dropped regardless"), drop)
    yield _("Filtering left {kept:,} of {features:,} features.").format(**vars(run.found))


def _selection(run: Run) -> Sentences:
    used = run.used
    method = {
        "chi2": _("the chi-square statistic"),
        "f": _("the F test"),
        "mutual_information": _("mutual information"),
        "forest": _("their importance in a random forest"),
        "backward": _("backward elimination"),
        "forward": _("forward selection"),
    }[used.method]
    if used.min_score is not None and used.method not in SEARCHES:
        ending = _("those that scored at least {}").format(figure_of(used.min_score))
    elif used.k:
        ending = _("the best {}").format(used.k)
    else:
        ending = _("as many as improved the cross-validated score")
    yield _("Features were ranked against the target by {method}, keeping {ending}.").format(
        method=method, ending=ending
    )
    most = Selector(used.method, used.k, used.min_score, used.shortlist).searched(
        run.found.features
    )
    if used.method in SEARCHES and most < run.found.features:
        yield _("The search was among the {:,} features best by the F test.").format(most)


def reducing(run: Run) -> Sentences:
    used, found = run.used, run.found
    method = {
        "pca": _("principal component analysis (PCA)"),
        "svd": _("truncated singular value decomposition (SVD)"),
        "fa": _("maximum-likelihood factor analysis"),
        "ica": _("independent component analysis (ICA)"),
    }.get(used.method, METHODS[used.method].label)
    if used.standardize:
        said = _("The {features:,} features were standardised, and reduced by {method}.")
    else:
        said = _("The {features:,} features were reduced by {method}, without standardising.")
    yield said.format(features=found.features, method=method + run.cite(used.method))
    applies = METHODS[used.method].settings
    distance = _("cosine distance") if used.metric == "cosine" else _("Euclidean distance")
    rotation = _("{} rotation with Kaiser normalisation") if used.kaiser else _("{} rotation")
    settings = {
        "rotation": rotation.format(used.rotation) if used.rotation else _("no rotation"),
        "metric": distance,
        "n_neighbors": _("{} neighbours").format(used.n_neighbors),
        "perplexity": _("a perplexity of {:.4g}").format(used.perplexity),
        "min_dist": _("a minimum distance of {}").format(figure_of(used.min_dist)),
        "seed": _("random seed {}").format(used.seed),
    }
    size = _("{} dimensions").format(used.n_components)
    yield _("The solution was computed with {}.").format(
        clauses([size, *(text for name, text in settings.items() if name in applies)])
    )
    if "limit_communality" in applies and used.limit_communality:
        yield _("No term's communality could pass {:.0%}.").format(MOST_TERM_COMMUNALITY)
    if "precise" in applies and not used.precise:
        yield _("The fit stopped once the likelihood hardly improved.")
    if "by_topic" in applies and used.by_topic:
        said = _("Neighbours were found by topic, on the latent semantic axes of the terms{}.")
        yield said.format(run.cite("svd"))
    if "approximate" in applies:
        allowed = _("Approximate computation was allowed for large data.")
        yield allowed if used.approximate else _("No shortcuts for large data were taken.")
    if found.variance is not None:
        yield _("The components explained {:.1%} of the variance.").format(found.variance)
    if found.unplaced:
        yield _("Rows that could not be placed (n = {:,}) have no coordinates.").format(
            found.unplaced
        )


def first_components(run: Run) -> Sentences:
    yield _("The first {} components were kept.").format(run.used.count)
