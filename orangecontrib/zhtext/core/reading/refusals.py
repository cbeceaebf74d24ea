"""Why a file cannot be read, and the way out."""

from pathlib import Path

from ..runtime.errors import ZhTextError
from ..runtime.i18n import _


def damaged() -> ZhTextError:
    return ZhTextError(
        _("The file is damaged or cut short. Download it again, or save a new copy of it.")
    )


def unopened(error: OSError) -> ZhTextError:
    return ZhTextError(
        _(
            "“{name}” cannot be opened ({reason}). Close it in other programs, or copy it to a "
            "folder of your own."
        ).format(name=Path(error.filename or "").name, reason=error.strerror)
    )


def misnamed(actual: str, suffix: str) -> ZhTextError:
    return ZhTextError(
        _("The file has the wrong extension: it is {actual}. Rename it to end in {suffix}.").format(
            actual=actual, suffix=suffix
        )
    )


def web_page() -> ZhTextError:
    return ZhTextError(
        _(
            "The file has the wrong extension: it is a web page or XML. Open it in Excel or Word, "
            "and save it as .xlsx or .docx."
        )
    )


def archive() -> ZhTextError:
    return ZhTextError(
        _("The file is a compressed archive. Unpack it, and choose the file or folder inside.")
    )


def empty() -> ZhTextError:
    return ZhTextError(_("The file is empty. Choose one that has documents in it."))


def password() -> ZhTextError:
    return ZhTextError(
        _("The file has a password. Open it with the password, and save a copy without one.")
    )


def old_office() -> ZhTextError:
    return ZhTextError(
        _(
            "The file is in an old Office format, such as .doc. Open it in Word or WPS, and save "
            "it as .docx; a table, as .xlsx."
        )
    )


def caj() -> ZhTextError:
    return ZhTextError(
        _("The file is in CNKI's own format, CAJ. Download the paper as a PDF instead.")
    )
