"""The reduction methods, one module each, and the table that describes them."""

from .methods import METHODS

__all__ = ["METHODS"]
