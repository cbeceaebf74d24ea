"""Each format's limits, met in a process that may not take much memory."""

import sys
import zlib

import pytest

from orangecontrib.zhtext.core.reading import limits
from tests.support.processes import run_python
from tests.support.sample_files import write, write_pdf

SCRIPT = """
import resource, sys
from pathlib import Path
import chardet, lxml.etree, psutil, pypdfium2
from orangecontrib.zhtext.core.reading.dispatch import read_grid
from orangecontrib.zhtext.core.reading.grid import Source
from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.core.runtime.progress import no_progress

cap = psutil.Process().memory_info().vms + 300_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in sorted(Path(sys.argv[1]).iterdir()):
    try:
        read_grid(Source(path), no_progress)
    except ZhTextError as error:
        print(path.name, error)
"""


def padded(path, start, size):
    with write(path, start).open("r+b") as file:
        file.truncate(size)


def packed_page(megabytes):
    packer, block = zlib.compressobj(1), b"0 0 m 1 1 l S " * (limits.MEGABYTE // 14)
    return b"".join(packer.compress(block) for _ in range(megabytes)) + packer.flush()


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_too_much_is_refused_under_a_memory_cap(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("files")
    padded(tmp_path / "large.pdf", "%PDF-", limits.MAX_FILE_BYTES + 1)
    padded(tmp_path / "large.net", "{Reference Type}: Thesis", limits.MAX_FILE_BYTES + 1)
    padded(tmp_path / "large.html", "<html>", limits.MAX_PAGE_BYTES + 1)
    padded(tmp_path / "large.xls", "<table>", limits.MAX_PAGE_BYTES + 1)
    padded(tmp_path / "large.md", "# a", limits.MAX_MARKDOWN_BYTES + 1)
    write_pdf(tmp_path / "pages.pdf", [[]] * (limits.MAX_PDF_PAGES + 1))
    write_pdf(tmp_path / "packed.pdf", [packed_page(100)])
    write(tmp_path / "long.html", "<p>" + "a" * (limits.MAX_DOCUMENT_CHARACTERS + 1))
    write(tmp_path / "wide.xls", "<table><tr><td colspan=999999999>a")
    write(tmp_path / "fields.net", "{Reference Type}: a\n" + "{Title}: a\n" + many_fields())
    finished = run_python("-c", SCRIPT, tmp_path, home=tmp_path_factory.mktemp("home"))
    assert finished.returncode == 0, finished.stderr
    messages = dict(line.split(" ", 1) for line in finished.stdout.splitlines())
    assert sorted(messages) == sorted(path.name for path in tmp_path.iterdir())
    assert [message for message in messages.values() if "limit" not in message] == []


def many_fields():
    return "".join(f"{{Field {number}}}: a\n" for number in range(limits.MAX_COLUMNS))
