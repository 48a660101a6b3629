"""Compares the values that tests meet, and writes them out."""

import math
import re
from collections.abc import Callable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

LONGEST_VALUE = 400
ATOMS = {type(None), bool, int, str, bytes, Fraction}
EXACT: dict[type, Callable[[Any], object]] = {
    str: str.__str__,
    int: int.__int__,
    bytes: bytes,
    Real: float,
    Decimal: Decimal,
}
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def same(actual: object, expected: object, tolerance: float) -> bool:
    """Equality, but numbers may differ by rounding, and a list may stand for a tuple."""
    actual, expected = plain(actual), plain(expected)
    if isinstance(actual, bool) or isinstance(expected, bool):
        return actual is expected
    if isinstance(actual, Real | Decimal) and isinstance(expected, Real | Decimal):
        if actual == expected or (isinstance(actual, int) and isinstance(expected, int)):
            return actual == expected
        try:
            return math.isclose(actual, expected, abs_tol=tolerance)
        except OverflowError:
            return False
    if isinstance(actual, list) and isinstance(expected, list):
        pairs = zip(actual, expected, strict=False)
        return len(actual) == len(expected) and all(same(*pair, tolerance) for pair in pairs)
    if isinstance(actual, dict) and isinstance(expected, dict):
        values = (same(actual[key], expected[key], tolerance) for key in expected)
        return actual.keys() == expected.keys() and all(values)
    is_simple = isinstance(actual, str | bytes | set | None)
    return is_simple and type(actual) is type(expected) and actual == expected


def plain(value: Any) -> Any:
    """The built-in value that this one stands for, so that no `__eq__` of its own has a say."""
    if type(value) in ATOMS or type(value) in (float, list, Decimal):
        return value
    if _is_numpys(value):
        return value.tolist()
    for kind, exact in EXACT.items():
        if isinstance(value, kind):
            return exact(value)
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, Mapping):
        return {_key(key): item for key, item in value.items()}
    return set(map(_key, value)) if isinstance(value, Set) else value


def equals_anything(value: object, depth: int = 4) -> bool:
    """Such an object, or a container of one, would pass any test of equality."""
    if type(value) in ATOMS:
        return False
    try:
        if (value == object()) is True:
            return True
    except Exception:  # an `__eq__` may expect its own class
        return False
    items = value.values() if isinstance(value, dict) else value
    is_container = depth > 0 and isinstance(value, list | tuple | dict)
    return is_container and any(equals_anything(item, depth - 1) for item in items)  # type: ignore[attr-defined]


def literal(value: object) -> str | None:
    """Source text for a value of plain types, the same in every Python."""
    try:
        return _literal(value)
    except (RecursionError, ValueError):  # it holds itself, or has too many digits
        return None


def copy_of(value: Any) -> Any:
    """Of a value that has a literal. For the usual ones, far quicker than `deepcopy`."""
    kind = type(value)
    if kind in ATOMS or kind is float:
        return value
    if kind is dict:
        return {key: copy_of(item) for key, item in value.items()}
    if kind in (list, tuple, set):
        return kind([item if type(item) in ATOMS else copy_of(item) for item in value])
    from copy import deepcopy

    return deepcopy(value)


def describe(value: object) -> str:
    try:
        text = ADDRESS.sub("", repr(value))
    except Exception:  # a student's own __repr__, or a number with too many digits
        text = f"<{type(value).__name__}>"
    return shorten(text, LONGEST_VALUE)


def shorten(text: str, longest: int) -> str:
    return text[:longest] + "…" * (len(text) > longest)


def _literal(value: Any) -> str | None:
    parts: list[str | None]
    if type(value) in ATOMS or (type(value) is list and set(map(type, value)) <= ATOMS):
        return repr(value)
    if type(value) is float:
        return repr(value) if math.isfinite(value) else f"float('{value}')"
    if isinstance(value, dict):
        pairs = [(_literal(key), _literal(item)) for key, item in value.items()]
        parts, form = [key and item and f"{key}: {item}" for key, item in pairs], "{{{}}}"
    elif isinstance(value, set | frozenset):
        parts, form = sorted(map(_literal, value), key=str), "{{{}}}" if value else "set({})"
    elif isinstance(value, list | tuple):
        parts = [_literal(item) for item in value]
        form = "[{}]" if isinstance(value, list) else "({},)" if len(value) == 1 else "({})"
    elif _is_numpys(value) and value.dtype.kind in "biufU":
        is_array = type(value).__name__ == "ndarray"
        parts, form = [_literal(value.tolist())], "np.array({})" if is_array else "{}"
    else:
        return None
    return None if None in parts else form.format(", ".join(filter(None, parts)))


def _key(key: object) -> object:
    return key if isinstance(key, tuple | frozenset) else plain(key)


def _is_numpys(value: object) -> bool:
    return type(value).__module__ == "numpy" and hasattr(value, "tolist")
