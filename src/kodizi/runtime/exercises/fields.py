"""Turns an author's values into fields, and tries each through the judge of typed answers."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

from kodizi.runtime.exercises.answers import judge
from kodizi.runtime.exercises.spec import Clash, Deal, Fault, Field, Item, Spec, Target, evaluate
from kodizi.runtime.formatting import current_locale, format_value
from kodizi.runtime.numbers import NumberError, read_number

TOLERANCE = Fraction(5, 1000)  # two decimals, rounded either way
NOISE = Fraction(1, 10**12)  # binary rounding must not move an answer out of its range
SCIENTIFIC = re.compile(r"\d+e-\d\d?")
PLUS_MINUS = re.compile(r"±|\+/-")


def add_field(
    deal: Deal, spec: Spec, number: int, answer: object, names: dict[str, Any], tolerance: str = ""
) -> Field:
    """Adds the field of part `number`, with the @also and @mistake parts that follow it."""
    item = spec["items"][number]
    position = len(deal["fields"])
    margin = Fraction(0)
    if isinstance(answer, str) and item["word"] != "number":
        shown = answer
        field: Field = {"targets": [{"right": True, "remark": None, "text": answer}]}
    else:
        exact = _exact(answer, item)
        margin = _tolerance(answer, exact, tolerance, spec, item)
        shown = _shown(answer, exact, margin)
        field = {"targets": [_range(exact, margin, True, None)]}
    typed = {number: shown.rpartition(" ")[2] if "low" in field["targets"][0] else shown}
    for remark, other in _followers(spec, number):
        right = other["word"] == "also"
        value = evaluate(other["argument"], other["line"], names) if other["argument"] else None
        if "low" in field["targets"][0]:
            exact = _exact(value, other)
            field["targets"].append(_range(exact, margin, right, remark))
            typed[remark] = f"{Decimal(exact.numerator) / exact.denominator:.15f}"
        else:
            spell = str if item["word"] == "output" else repr
            typed[remark] = spell(value) if other["argument"] else other["code"]
            field["targets"].append({"right": right, "remark": remark, "text": typed[remark]})
    field["targets"].sort(key=lambda target: not target["right"])
    _try_out(field, typed, spec, number)
    deal["fields"].append(field)
    deal["values"][f"@answer {position}"] = shown
    deal["values"][f"@tolerance {position}"] = f"±{_decimal(margin)}" if margin else ""
    return field


def add_number(deal: Deal, spec: Spec, number: int, names: dict[str, Any]) -> None:
    item = spec["items"][number]
    expression, *tolerance = PLUS_MINUS.split(item["argument"], maxsplit=1)
    answer = evaluate(expression.strip(), item["line"], names)
    add_field(deal, spec, number, answer, names, *tolerance)


def _followers(spec: Spec, number: int) -> list[tuple[int, Item]]:
    followers = []
    for position, item in enumerate(spec["items"][number + 1 :], number + 1):
        if item["word"] in ("number", "predict"):
            break
        if item["word"] in ("also", "mistake"):
            followers.append((position, item))
    return followers


def _try_out(field: Field, typed: dict[int, str], spec: Spec, own: int) -> None:
    for number, text in typed.items():
        item = spec["items"][number]
        try:
            verdict = judge(field, text)
        except NumberError:
            raise Clash(item["line"], "this number is too long to type. Scale it.") from None
        if item["word"] == "mistake" and verdict.outcome == "right":
            raise Clash(
                item["line"],
                "this @mistake would be marked right. Change it, or narrow the tolerance.",
            )
        if number == own and verdict.outcome != "right":
            raise Clash(item["line"], f"the answer {text} is not accepted. Widen the tolerance.")
        if number != own and verdict.remark != number:
            raise Clash(
                item["line"],
                f"this @{item['word']} has the value of an earlier part, so its text would never "
                "be shown. Change or remove it.",
            )


def _exact(value: object, item: Item) -> Fraction:
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real | Decimal) and not isinstance(value, bool) and math.isfinite(value):
        return Fraction(repr(float(value)))
    tip = " Python writes a decimal with a point." if isinstance(value, tuple) else ""
    raise Fault(item["line"], f"`{item['argument']}` is {value!r}. Make it a number.{tip}")


def _tolerance(answer: object, exact: Fraction, own: str, spec: Spec, item: Item) -> Fraction:
    if written := own.strip() or spec["tolerance"]:
        return read_tolerance(written, item["line"] if own else spec["items"][0]["line"])
    if isinstance(answer, Integral):
        return Fraction(0)
    margin = TOLERANCE
    while exact and margin * 10 > abs(exact) and margin > NOISE:
        margin /= 10
    return margin


def read_tolerance(written: str, line: int) -> Fraction:
    try:
        margin = Fraction(written) if SCIENTIFIC.fullmatch(written) else read_number(written)
    except NumberError:
        margin = Fraction(-1)
    if margin < 0 or "%" in written:
        raise Fault(line, f"'{written}' is not a tolerance. Write a distance, such as 0.01.")
    return margin


def _range(centre: Fraction, margin: Fraction, right: bool, remark: int | None) -> Target:
    margin += min(NOISE * max(abs(centre), Fraction(1)), Fraction(1, 1000))
    low, high = float(centre - margin), float(centre + margin)
    return {"right": right, "remark": remark, "low": low, "high": high}


def _shown(answer: object, exact: Fraction, margin: Fraction) -> str:
    """Ends in a form that the field accepts."""
    if exact.denominator == 1 or (not margin and isinstance(answer, Rational)):
        return str(exact)
    places = next(n for n in range(3, 16) if n == 15 or Fraction(1, 10**n) <= margin)
    rounded = exact if (exact * 10**6).denominator == 1 else round(exact, places)
    if isinstance(answer, Rational) and exact.denominator < 10**4:
        return f"{exact} {'=' if rounded == exact else '≈'} {_decimal(rounded)}"
    return _decimal(rounded)


def _decimal(number: Fraction) -> str:
    return format_value(number, ".15f").rstrip("0").removesuffix(current_locale().decimal)
