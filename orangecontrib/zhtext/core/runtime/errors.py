"""The one error that users are meant to see."""


class ZhTextError(ValueError):
    """A mistake that the user can mend. The message names the cause and the way out."""
