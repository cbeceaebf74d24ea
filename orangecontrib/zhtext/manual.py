"""The manual as HTML for F1, rendered into the user's cache when help is first asked for."""

import html
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from .bundled import DISTRIBUTION, DOC
from .core.runtime.user_folders import cache_folder

# Orange reads the index as a tree, so every tag is closed.
_PAGE = """<!DOCTYPE html>
<html><head><meta charset="utf-8"/><title>{title}</title><style>
:root {{ color-scheme: light dark }}
body {{ font: 16px/1.6 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }}
img {{ max-width: 100% }}
pre {{ background: #8882; padding: .8em; overflow-x: auto }}
table {{ border-collapse: collapse }}
th, td {{ border: 1px solid #8886; padding: .3em .7em; text-align: left; vertical-align: top }}
</style></head><body><nav><a href="{home}">Chinese Text</a></nav>
{body}</body></html>
"""
_INDEX = "contents.html"
_LINK_TO_PAGE = re.compile(r'(<a href="[^":#]*)\.md(?=["#])')
_HEADING = re.compile(r"<(h[2-6])>([^<]*)")


def anchor(heading: str) -> str:
    """The id that code hosts give a heading, so that one link works there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _anchored(heading: re.Match[str]) -> str:
    tag, text = heading.groups()
    return f'<{tag} id="{anchor(html.unescape(text))}">{text}'


def _write_page(path: Path, title: str, body: str, home: str) -> None:
    path.write_text(_PAGE.format(title=title, body=body, home=home), encoding="utf-8")


def render(source: Path, target: Path) -> Path:
    """Write the Markdown pages below `source` as HTML, with their pictures. Returns the index."""
    # copyfile, because the copy of a read-only install must stay writable.
    for file in source.rglob("*.*"):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if file.suffix != ".md":
            shutil.copyfile(file, copy)

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    widgets: list[str] = []
    guides: list[str] = []
    for file in sorted(source.rglob("*.md")):
        text = file.read_text(encoding="utf-8")
        title = html.escape(text.partition("\n")[0].lstrip("# "))
        body = _HEADING.sub(_anchored, _LINK_TO_PAGE.sub(r"\1.html", markdown.render(text)))
        page = file.relative_to(source).with_suffix(".html")
        _write_page(target / page, title, body, home="../" * len(page.parent.parts) + _INDEX)
        section = widgets if page.parent.name == "widgets" else guides
        section.append(f'<li><a href="{page.as_posix()}">{title}</a></li>')

    # Orange looks a widget's name up among the links below id="widgets".
    lists = f'<ul id="widgets">{"".join(widgets)}</ul><hr/><ul>{"".join(guides)}</ul>'
    _write_page(target / _INDEX, DISTRIBUTION, f"<h1>{DISTRIBUTION}</h1>{lists}", home=_INDEX)
    return target / _INDEX


class _HelpIndex:
    """Orange wants (location, XPath) pairs; making them on demand keeps the import harmless."""

    def __iter__(self) -> Iterator[tuple[str, None]]:
        index = render(DOC, cache_folder() / "help")
        # Orange passes the location through str.format.
        yield str(index).replace("{", "{{").replace("}", "}}"), None


HELP_INDEX = _HelpIndex()
