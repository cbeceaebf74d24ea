"""Where the manual and the labs are: inside an installed package, at the top of a checkout."""

from pathlib import Path

DISTRIBUTION = "Orange3-ZhText"

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "tutorials").is_dir() else _PACKAGE.parents[1]

DOC = _ROOT / "doc"
TUTORIALS = _ROOT / "tutorials"
DEFAULT_FLOW = TUTORIALS / "01-documents-to-a-map.ows"
FLOWS = {
    "reviews": TUTORIALS / "08-customer-reviews.ows",
    "survey": TUTORIALS / "09-an-open-question.ows",
    "literature": TUTORIALS / "10-a-literature-export.ows",
    "long": TUTORIALS / "11-a-long-text.ows",
    "map": DEFAULT_FLOW,
}
"""The labs that work on any file of their kind, by the names that `--flow` takes."""


def is_bundled(path: Path) -> bool:
    return any(map(path.resolve().is_relative_to, (_PACKAGE, TUTORIALS)))


def labs() -> list[str]:
    """The workflows for Orange's Examples dialog."""
    return [str(path) for path in sorted(TUTORIALS.glob("*.ows"))]
