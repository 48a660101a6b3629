"""Reads a number as people type it."""

import re
from fractions import Fraction
from operator import itemgetter
from typing import Literal

from kodizi.messages import translator
from kodizi.runtime.formatting import current_locale

LONGEST = 40
MINUS, PERCENT = re.compile("[−–]"), re.compile("(?i)y[üu]zde|per ?cent")
PARTS = re.compile(r"([-+]?)(%?)([0-9.,]+)(?:/([0-9.,]+))?(%?)")
PLAIN = re.compile(r"\d+[.,]?\d*|[.,]\d+")
MAY_BE_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
SPACED = re.compile(r"\s*([/%+-])\s*")
Reason = Literal["empty", "long", "text", "ambiguous", "zero_denominator"]


class NumberError(ValueError):
    """Its text is for the reader: `number_<reason>` in messages/app.json."""

    def __init__(self, reason: Reason, **values: object) -> None:
        t = translator("app", current_locale().language)
        super().__init__(t(f"number_{reason}", **values))
        self.reason = reason


def read_number(text: str) -> Fraction:
    """The exact value of a decimal with either sign, a fraction or a percentage.

    >>> {read_number(text) for text in ["0,5", "0.5", "1/2", "%50"]}
    {Fraction(1, 2)}
    """
    typed = text.strip()
    if not typed:
        raise NumberError("empty")
    if len(typed) > LONGEST:
        raise NumberError("long", most=LONGEST)
    signs = SPACED.sub(itemgetter(1), PERCENT.sub("%", MINUS.sub("-", typed)))
    # Spaces may surround the site's own decimal sign. Around the other one, they make a list.
    sign = current_locale().decimal
    parts = PARTS.fullmatch(sign.join(map(str.strip, signs.split(sign))))
    if not parts or (parts[2] and parts[5]):
        raise NumberError("text", text=typed)
    number = _read_decimal(parts[3], typed)
    if parts[4]:
        denominator = _read_decimal(parts[4], typed)
        if not denominator:
            raise NumberError("zero_denominator")
        number /= denominator
    if parts[2] or parts[5]:
        number /= 100
    return -number if parts[1] == "-" else number


def _read_decimal(digits: str, typed: str) -> Fraction:
    # The site's own decimal sign is taken at its word. The other one may also group thousands.
    sign = current_locale().decimal
    other = "." if sign == "," else ","
    if other in digits and MAY_BE_GROUPED.fullmatch(digits):
        whole = digits.replace(other, "")
        decimal = digits.replace(other, sign).rstrip("0").rstrip(sign)
        raise NumberError("ambiguous", text=digits, whole=whole, decimal=decimal)
    if PLAIN.fullmatch(digits):
        return Fraction(digits.replace(",", "."))
    for group, point in (".,", ",."):
        if re.fullmatch(rf"[1-9]\d{{0,2}}([{group}]\d{{3}})+([{point}]\d+)?", digits):
            return Fraction(digits.replace(group, "").replace(point, "."))
    raise NumberError("text", text=typed)
