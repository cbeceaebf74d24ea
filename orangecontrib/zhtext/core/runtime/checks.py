"""Checks on the options that a script gives to a step."""

import math
from collections.abc import Collection
from numbers import Integral, Real

from .errors import ZhTextError
from .i18n import _


def check_choice(option: str, value: object, choices: Collection[object]) -> None:
    if value not in list(choices):
        raise ZhTextError(
            _("{option} is {value!r}. Choose one of: {choices}.").format(
                option=option, value=value, choices=", ".join(map(str, choices))
            )
        )


def check_count(option: str, value: object, least: float, most: float = math.inf) -> None:
    if not isinstance(value, Integral):
        raise ZhTextError(
            _("{option} is {value!r}. Give a whole number.").format(option=option, value=value)
        )
    check_number(option, value, least, most)


def check_number(option: str, value: object, least: float, most: float = math.inf) -> None:
    if not (isinstance(value, Real) and least <= float(value) <= most):
        message = (
            _("{option} is {value!r}. Give a number that is {least} or more.")
            if most == math.inf
            else _("{option} is {value!r}. Give a number from {least} to {most}.")
        )
        raise ZhTextError(message.format(option=option, value=value, least=f"{least:g}", most=most))
