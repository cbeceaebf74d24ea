"""Making a bundled workflow ready: in one language, and fitted to the user's documents."""

import re

from orangecanvas.scheme import SchemeTextAnnotation
from orangewidget.workflow.widgetsscheme import WidgetsScheme

from ..core.runtime.i18n import _
from .choice import Glance
from .documents import nodes_of

_TWO_LANGUAGES = re.compile(r"(#+ |[①-⑳] |)([^\n\u3000]+)[\n\u3000](.+)")
_HINT_FRAME = (620, 12, 390, 60)
_PARTS, _PART_LENGTHS = 20, (200, 2000)


def in_language(text: str, language: str) -> str:
    """Each paragraph is English, then a line break or a full-width space, then Chinese."""

    def one(paragraph: str) -> str:
        found = _TWO_LANGUAGES.fullmatch(paragraph)
        return found[1] + found[3 if language == "zh" else 2] if found else paragraph

    return "\n\n".join(map(one, text.split("\n\n")))


def keep_language(scheme: WidgetsScheme, language: str) -> None:
    """The files hold both, for those who open them in Orange without the zhtext command."""
    for titled in scheme, *scheme.nodes:
        titled.title = in_language(titled.title, language)
    for note in scheme.annotations:
        if isinstance(note, SchemeTextAnnotation):
            note.set_content(in_language(note.content, language), note.content_type)


def say_how_to_switch(scheme: WidgetsScheme) -> None:
    text = _(
        "Another kind of work? Choose it in the menu Ready Flows; your file stays. "
        "Or start with: zhtext FILE --flow NAME"
    )
    font = {"family": "Helvetica", "size": 12}
    scheme.add_annotation(SchemeTextAnnotation(_HINT_FRAME, text, font=font))


def fit_parts(scheme: WidgetsScheme, glance: Glance) -> None:
    """Only a book is split by chapter. Reports keep together, in parts of even length."""
    if glance.is_book():
        return
    splitting: dict[str, object] = {"by": "length", "length": _PART_LENGTHS[1]}
    changes = {"Split Texts": splitting}
    if glance.documents == 1:
        length = round(sum(map(len, glance.texts)) / _PARTS, -2)
        splitting |= {"length": int(min(max(length, _PART_LENGTHS[0]), _PART_LENGTHS[1]))}
        splitting |= {"rows": "lines"}
    else:
        changes["Keywords"] = {"per": "group", "group_column": "document"}
        changes["Document Map"] = {"group_column": "document", "colour_column": None}
    for name, settings in changes.items():
        for node in nodes_of(scheme, name):
            node.properties.update(settings)
