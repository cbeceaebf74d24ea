"""The manual as HTML for F1, rendered into the user's cache when help is first asked for."""

import html
import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from markdown_it import MarkdownIt

from .bundled import DISTRIBUTION, DOC
from .core.runtime import i18n
from .core.runtime.user_folders import cache_folder
from .names import category_name, widget_name

# Orange reads the index as a tree, so every tag is closed.
_PAGE = """<!DOCTYPE html>
<html lang="{language}"><head><meta charset="utf-8"/><title>{title}</title><style>
:root {{ color-scheme: light dark }}
body {{ font: 16px/1.6 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }}
img {{ max-width: 100% }}
pre {{ background: #8882; padding: .8em; overflow-x: auto }}
table {{ border-collapse: collapse }}
th, td {{ border: 1px solid #8886; padding: .3em .7em; text-align: left; vertical-align: top }}
</style></head><body><nav><a href="{home}">{category}</a>{twin}</nav>
{body}</body></html>
"""
_INDEX = "contents.html"
_FRONT_PAGE = "guide.md"
_LINK_TO_PAGE = re.compile(r'(?<=<a href=")([^":#]*\.md)(#[^"]*)?(?=")')
_HEADING = re.compile(r"<(h[2-6])>([^<]*)")


def anchor(heading: str) -> str:
    """The id that code hosts give a heading, so that one link works there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _anchored(heading: re.Match[str]) -> str:
    tag, text = heading.groups()
    return f'<{tag} id="{anchor(html.unescape(text))}">{text}'


def _language(page: Path) -> str:
    return "zh" if page.name.endswith(".zh.md") else "en"


def _twin(page: Path, language: str) -> Path:
    """The page in that language, or the page itself until its twin is written."""
    stem = page.stem.removesuffix(".zh")
    twin = page.with_name(f"{stem}.zh.md" if language == "zh" else f"{stem}.md")
    return twin if twin.exists() else page


def _title(page: Path) -> str:
    return page.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")


def _html_link(page: Path, link: re.Match[str]) -> str:
    """A Chinese page leads on to Chinese pages, unless it names an English page's heading."""
    path, heading = link[1], link[2] or ""
    linked = page.parent / path
    if _language(page) == "zh" and not heading and _twin(linked, "zh") != page:
        path = path.removesuffix(linked.name) + _twin(linked, "zh").name
    return f"{path.removesuffix('.md')}.html{heading}"


def _twin_link(page: Path) -> str:
    return "".join(
        f' · <a href="{twin.stem}.html">{name}</a>'
        for language, name in i18n.LANGUAGES.items()
        if (twin := _twin(page, language)) != page
    )


def _write_page(path: Path, **parts: str) -> None:
    path.write_text(_PAGE.format(category=category_name(), **parts), encoding="utf-8")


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
    front_page = _twin(source / _FRONT_PAGE, i18n.LANGUAGE)
    bodies: dict[Path, str] = {}
    for file in sorted(source.rglob("*.md")):
        body = markdown.render(file.read_text(encoding="utf-8"))
        bodies[file] = _HEADING.sub(_anchored, _LINK_TO_PAGE.sub(partial(_html_link, file), body))
        page = file.relative_to(source).with_suffix(".html")
        _write_page(
            target / page,
            title=html.escape(_title(file)),
            body=bodies[file],
            home="../" * len(page.parent.parts) + _INDEX,
            language=_language(file),
            twin=_twin_link(file),
        )
        if file == _twin(file, i18n.LANGUAGE):
            is_widget = page.parent.name == "widgets"
            title = widget_name(_title(_twin(file, "en"))) if is_widget else _title(file)
            entry = f'<li><a href="{page.as_posix()}">{html.escape(title)}</a></li>'
            (widgets if is_widget else guides).append(entry)

    # Orange looks a widget's name up among the links below id="widgets".
    lists = f'<ul id="widgets">{"".join(widgets)}</ul><hr/><ul>{"".join(guides)}</ul>'
    _write_page(
        target / _INDEX,
        title=DISTRIBUTION,
        body=f"{bodies[front_page]}<hr/>{lists}",
        home=_INDEX,
        language=i18n.LANGUAGE,
        twin=_twin_link(front_page),
    )
    return target / _INDEX


class _HelpIndex:
    """Orange wants (location, XPath) pairs; making them on demand keeps the import harmless."""

    def __iter__(self) -> Iterator[tuple[str, None]]:
        index = render(DOC, cache_folder() / "help")
        # Orange passes the location through str.format.
        yield str(index).replace("{", "{{").replace("}", "}}"), None


HELP_INDEX = _HelpIndex()
