"""Translation of the text that users see."""

import gettext as catalogues

_catalogue = catalogues.NullTranslations()


def _(message: str) -> str:
    return _catalogue.gettext(message)
