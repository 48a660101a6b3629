"""Writes values into sentences, in the site's language."""

import re
from collections.abc import Mapping
from decimal import Decimal, localcontext
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())


class SiteLocale(NamedTuple):
    """A site's language, and how it writes numbers. It is in force inside `with locale:`."""

    language: str = "tr"
    decimal: str = ","
    percent: str = "%#"

    @classmethod
    def of(cls, job: Mapping[str, Any]) -> "SiteLocale":
        return cls(job["language"], job["decimal"], job["percent"])

    def __enter__(self) -> None:
        _in_force.append(self)

    def __exit__(self, *_: object) -> None:
        _in_force.pop()


# Not a ContextVar, which a program's threads would not inherit. Jobs never overlap in a process.
_in_force: list[SiteLocale] = []


def current_locale() -> SiteLocale:
    """That of the job under way. Outside a job, Turkish."""
    return _in_force[-1] if _in_force else SiteLocale()


def format_value(value: object, spec: str = "") -> str:
    """Like `format`, with the site's decimal sign. A spec applies to a container's items.

    >>> format_value(Fraction(1, 3)), format_value(Fraction(1, 3), ".1%")
    ('1/3', '%33,3')
    >>> format_value([0.1 + 0.2, 1.0])
    '[0,3; 1]'
    """
    if type(value) is str:  # most of what an app draws; the tests below are slow
        return format(value, spec)
    if value is None or isinstance(value, bool):
        return str(value)
    if isinstance(value, Real | Decimal):
        return _localise(_format_number(value, spec))
    if isinstance(value, dict):
        entries = [
            f"{format_value(key)}: {format_value(item, spec)}" for key, item in value.items()
        ]
        return _join("{}", entries)
    if isinstance(value, list | tuple | set | frozenset):
        items = [format_value(item, spec) for item in value]
        if isinstance(value, set | frozenset):
            return _join("{}", sorted(items, key=lambda item: (len(item), item)))
        return _join("[]" if isinstance(value, list) else "()", items)
    if spec and type(value).__module__.partition(".")[0] in ("numpy", "pandas"):
        return _format_array(value, spec)
    return format(value, spec)


def _format_array(value: Any, spec: str) -> str:
    """An array is written as lists, and a Series or a DataFrame as dicts by label."""

    def numbers_written(item: object) -> str:
        if isinstance(item, dict):
            return _join(
                "{}", [f"{format_value(k)}: {numbers_written(v)}" for k, v in item.items()]
            )
        if isinstance(item, list):
            return _join("[]", [numbers_written(each) for each in item])
        return format_value(item, spec if isinstance(item, Real) else "")

    if hasattr(value, "to_dict"):
        return numbers_written(value.to_dict())
    return numbers_written(value.tolist()) if hasattr(value, "tolist") else format(value, spec)


def _format_number(number: Real | Decimal, spec: str) -> str:
    if isinstance(number, Fraction) and spec:
        if spec.endswith("d") and number.denominator == 1:
            return format(number.numerator, spec)
        # A float would round twice; and Fraction has no format specs before Python 3.12.
        with localcontext(prec=60, rounding="ROUND_HALF_EVEN"):
            exact = Decimal(number.numerator) / number.denominator
            return format(float(exact) if spec.endswith("g") else exact, spec)
    if isinstance(number, float) and not spec:
        return format(number, ".14g")  # hides binary noise such as 0.30000000000000004
    return format(number, spec)


def _localise(text: str) -> str:
    locale = current_locale()
    if locale.decimal == ",":
        text = text.translate(str.maketrans(".,", ",."))
    if "%" in text and (percentage := re.fullmatch(r"(\s*[-+]?)(.*)%(\s*)", text)):
        sign, digits, padding = percentage.groups()
        return sign + locale.percent.replace("#", digits) + padding
    return text


def _join(brackets: str, items: list[str]) -> str:
    uses_comma = current_locale().decimal == ","
    has_decimal_comma = uses_comma and any(re.search(r"\d,\d", item) for item in items)
    return brackets[0] + ("; " if has_decimal_comma else ", ").join(items) + brackets[1]
