"""From a path to its grid, whatever the format."""

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _
from ..runtime.progress import Progress
from . import limits, refusals
from .cells.column import Column
from .folder import read_folder
from .formats import format_of
from .grid import Grid, Source


def read_grid(source: Source, progress: Progress) -> Grid:
    progress(0, _("Reading"))
    try:
        grid = read_folder(source, progress) if source.path.is_dir() else _read(source, progress)
    except OSError as error:
        raise refusals.unopened(error) from None
    if not grid.columns:
        raise refusals.empty()
    if not len(grid.columns[0].cells):
        raise ZhTextError(
            _(
                "The table is empty below its header. If that row is a document, set the header "
                "row to none."
            )
        )
    for column in grid.columns:
        progress(1)
        limits.check_length(max(map(len, column.cells)))
    return grid


def _read(source: Source, progress: Progress) -> Grid:
    if not source.path.is_file():
        raise ZhTextError(
            _("There is no file or folder “{}”. If it was moved, choose it again.").format(
                source.path
            )
        )
    found = format_of(source.path)
    if found.table is not None:
        return found.table(source, progress)
    assert found.document is not None
    document = found.document(source, progress)
    columns = [Column("text", [document.text])] if document.text.strip() else []
    return Grid(columns, document.remarks, document.encoding, has_own_names=False)
