import sys

import pytest

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.progress import Cancelled
from orangecontrib.zhtext.core.runtime.writing import replacing, write_file
from tests.support.processes import printed_by


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").mkdir()
    path = tmp_path / "out" / "旧.txt"
    path.write_text("good")
    return path


def test_a_whole_file_replaces_the_old_one(old):
    write_file(old, "新")
    assert [path.read_bytes() for path in old.parent.iterdir()] == ["新".encode()]


def test_cancel_leaves_the_old_file_and_no_draft(old):
    with pytest.raises(Cancelled), replacing(old) as draft:
        draft.write_text("half")
        raise Cancelled
    assert [path.read_text() for path in old.parent.iterdir()] == ["good"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(ZhTextError, match=r"gone.*choose another folder"):
        write_file(tmp_path / "gone" / "a.txt", "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_table_that_does_not_fit_spares_the_old_file(old, tmp_path, extension):
    old = old.rename(old.with_suffix(f".{extension}"))
    script = f"""
import resource
from Orange.data import Table
from orangecontrib.zhtext import steps
import xlsxwriter
table = Table("housing")
resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
try:
    steps.write_table(table, {str(old)!r})
except steps.ZhTextError as error:
    print(error)
"""
    assert "make room on the disk" in printed_by(script, home=tmp_path)
    assert [path.read_text() for path in old.parent.iterdir()] == ["good"]
