"""The report of PCA or factor analysis as tables, in the order in which SPSS prints them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from Orange.data import Table

from ..core.reduction.rotation import is_normalised
from ..core.runtime.i18n import _
from ..core.runtime.options import declared, option
from ..tables import marks
from .export import Coefficient, Share
from .factor_cautions import of_data, of_solution
from .factors import MOST_LISTED_COMPONENTS, FactorReport, report_of
from .shown_tables import Columns

MOST_LISTED_FEATURES = 100


@dataclass
class Layout:
    blank_below: float = option(
        0.3,
        _("Blank loadings below"),
        _("Leaves small loadings out, so that the pattern stands out. 0 shows all."),
        bounds=(0.0, 1),
        decimals=2,
        step=0.05,
    )
    by_size: bool = option(
        True, _("Sort by size"), _("Groups the rows by the component on which they load most.")
    )


@dataclass
class FactorTable:
    title: str
    columns: Columns
    """Empty if there are no figures to give; the note then says why."""
    note: str = ""
    has_loadings: bool = False


def factor_tables(reduced: Table, layout: Layout | None = None) -> list[FactorTable]:
    """From the output of PCA or FA alone. Any other table has none."""
    report = report_of(reduced)
    return [] if report is None else tables_of(report, layout)


def tables_of(report: FactorReport, layout: Layout | None = None) -> list[FactorTable]:
    rows, shortened = _listed_rows(report)
    return [
        _tests(report),
        _communalities(report, rows, shortened),
        *_eigenvalues(report),
        _variance(report),
        *_matrices(report, rows, shortened, layout or Layout()),
    ]


def _decimals(values: Iterable[float]) -> list[Coefficient]:
    return list(map(Coefficient, values))


def _sentences(*parts: str) -> str:
    return " ".join(filter(None, parts)).replace("。 ", "。")


def _listed_rows(report: FactorReport) -> tuple[np.ndarray, str]:
    """Of a long list, those with the greatest weights: as in Top Words, and no characters."""
    if len(report.features) <= MOST_LISTED_FEATURES:
        return np.arange(len(report.features)), ""
    strengths = np.nan_to_num(report.loadings[:, :MOST_LISTED_COMPONENTS] ** 2)
    strengths *= report.solution.variances[:, None]
    strengths[[kind == marks.CHARACTER for kind in report.term_kinds]] *= 1e-9
    each = min(MOST_LISTED_FEATURES // strengths.shape[1], 15)
    rows = np.unique(np.argpartition(-strengths, each, axis=0)[:each])
    note = _("Only the strongest {listed} of {total:,} variables are listed.")
    return rows, note.format(listed=len(rows), total=len(report.features))


def _tests(report: FactorReport) -> FactorTable:
    title = _("KMO and Bartlett's test")
    if report.kmo is None or report.bartlett is None:
        return FactorTable(title, {}, _sentences(report.untested, *of_data(report)))
    chi_square, df, p = report.bartlett
    columns: Columns = {
        "KMO": [Coefficient(report.kmo)],
        _("Bartlett's χ²"): [Coefficient(chi_square)],
        _("df"): [df],
        "p": [Coefficient(p) if p >= 0.001 else "< 0.001"],
        _("Sample size"): [report.solution.rows],
    }
    if p >= 0.05:
        verdict = _("The variables may be unrelated (p ≥ 0.05), so do not interpret the factors.")
    elif round(report.kmo, 3) < 0.6:
        verdict = _("The variables are related, but with KMO under 0.6 they suit factoring poorly.")
    elif round(report.kmo, 3) < 0.7:
        verdict = _("The variables are related, and with KMO under 0.7 just suit factoring.")
    else:
        verdict = _("The variables are related, and with KMO of 0.7 or more suit factoring.")
    return FactorTable(title, columns, _sentences(verdict, *of_data(report)))


def _communalities(report: FactorReport, rows: np.ndarray, shortened: str) -> FactorTable:
    columns = {
        _("Variable"): list(report.features[rows]),
        _("Communality"): _decimals(report.communalities[rows]),
    }
    note = _("A communality is the share of a variable's variance that the components explain.")
    if report.kmo_by_feature is not None:
        columns["KMO"] = _decimals(report.kmo_by_feature[rows])
        note = _sentences(note, _("A variable whose own KMO is under 0.5 fits the others poorly."))
    return FactorTable(_("Communalities"), columns, _sentences(note, shortened))


def _with_shares(report: FactorReport, values: np.ndarray, headers: Iterable[str]) -> Columns:
    """The values, their shares and their cumulative shares, for as many as have headers."""
    values = values[:MOST_LISTED_COMPONENTS]
    shares = values / report.variances.sum()
    # Covariances of term weights are too small for three decimals.
    amounts = _decimals(values) if values.max() >= 0.1 else list(values)
    columns = amounts, list(map(Share, shares)), list(map(Share, np.cumsum(shares)))
    return dict(zip(headers, columns, strict=False))


def _first_of(count: int) -> str:
    note = _("Only the first {listed} of {total:,} components are listed.")
    is_cut = count > MOST_LISTED_COMPONENTS
    return note.format(listed=MOST_LISTED_COMPONENTS, total=count) if is_cut else ""


def _scale(report: FactorReport) -> str:
    if report.is_standardised:
        return ""
    return _("Not all columns are standardised, so these figures are of their covariances.")


def advice(report: FactorReport) -> str:
    """What the rules say of the number of components."""
    if (counts := report.suggested_counts()) is None:
        return report.untested
    text = (
        _("Eigenvalues above 1: {}. Above those of random data (parallel analysis): {}.")
        if report.is_standardised
        else _(
            "Eigenvalues above their mean: {}. Above those of random data (parallel analysis): {}."
        )
    )
    return _sentences(text.format(*counts), *of_data(report))


def _eigenvalues(report: FactorReport) -> Iterator[FactorTable]:
    if report.eigenvalues is None:
        return
    count = len(report.eigenvalues)
    headers = _("Eigenvalue"), _("Of variance"), _("Cumulative")
    columns = {
        _("Component"): list(range(1, min(count, MOST_LISTED_COMPONENTS) + 1)),
        **_with_shares(report, report.eigenvalues, headers),
    }
    if (chance := report.chance_eigenvalues()) is not None:
        columns |= _with_shares(report, chance, [_("Random (95%)")])
    note = _sentences(advice(report), _scale(report), _first_of(count))
    yield FactorTable(_("Initial eigenvalues"), columns, note)


def _variance(report: FactorReport) -> FactorTable:
    headers = [_("Extracted"), _("Of variance"), _("Cumulative")]
    columns = {
        _("Component"): report.components[:MOST_LISTED_COMPONENTS],
        **_with_shares(report, report.sums_of_squares(report.unrotated), headers),
    }
    notes = [_("Sums of squared loadings."), _scale(report), _first_of(len(report.components))]
    if report.rotation:
        headers = [_("Rotated"), _("Rotated, of variance"), _("Rotated, cumulative")]
        if report.rotation == "promax":
            del headers[1:]
            notes.append(_("Correlated factors overlap, so their sums cannot be added up."))
        columns |= _with_shares(report, report.sums_of_squares(report.structure), headers)
    return FactorTable(_("Total variance explained"), columns, _sentences(*notes))


def _matrices(
    report: FactorReport, rows: np.ndarray, shortened: str, layout: Layout
) -> Iterator[FactorTable]:
    names, is_pca = report.components[:MOST_LISTED_COMPONENTS], report.step.method == "pca"
    blanked = _("Values under {:g} in size are left blank.").format(layout.blank_below)
    ending = blanked if layout.blank_below else "", shortened, _first_of(len(report.components))

    def matrix(title: str, values: np.ndarray, *notes: str) -> FactorTable:
        values = values[rows, : len(names)]
        sizes, order = np.nan_to_num(np.abs(values)), np.arange(len(rows))
        if layout.by_size:
            order = np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))
        values = np.where(sizes.round(3) < layout.blank_below, np.nan, values)[order]
        columns = {_("Variable"): list(report.features[rows][order])}
        columns |= {name: _decimals(each) for name, each in zip(names, values.T, strict=True)}
        return FactorTable(
            title, columns, _sentences(*of_solution(report), *notes, *ending), has_loadings=True
        )

    meaning = _("Each value is a variable's correlation with a component.")
    extraction = (
        _("Extraction: principal components.") if is_pca else _("Extraction: maximum likelihood.")
    )
    title = _("Component matrix") if is_pca else _("Factor matrix")
    yield matrix(title, report.unrotated, meaning, extraction)
    if not report.rotation:
        return
    how = (
        _("Rotation: {} with Kaiser normalisation.")
        if is_normalised(report.step, len(report.features))
        else _("Rotation: {}.")
    ).format(declared(report.step)["rotation"].describe(report.rotation))
    if report.rotation != "promax":
        title = _("Rotated component matrix") if is_pca else _("Rotated factor matrix")
        yield matrix(title, report.loadings, meaning, extraction, how)
        return
    weights = _("These are regression weights and not correlations, so they can pass 1.")
    yield matrix(_("Pattern matrix"), report.loadings, weights, extraction, how)
    yield matrix(_("Structure matrix"), report.structure, meaning, extraction, how)
    between = report.factor_correlations[: len(names), : len(names)]
    columns: dict[str, list] = {_("Component"): names}
    columns.update(zip(names, map(_decimals, between), strict=True))
    yield FactorTable(_("Factor correlations"), columns, how)
