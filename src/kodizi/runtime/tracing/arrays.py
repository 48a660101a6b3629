"""Looks into numpy's arrays and pandas' frames, without importing either.

Only the libraries' own classes count: a subclass could be the program's, with code of its own.
"""

import sys
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Table

use_pristine_builtins(globals())

MOST_ROWS, MOST_COLUMNS = 16, 16  # recorded of one table, around the place of the work
LONGEST_LABEL = 40


def _is(value: object, package: str, name: str) -> bool:
    module = sys.modules.get(package)
    return module is not None and type(value) is vars(module).get(name)


def is_ndarray(value: object) -> bool:
    return _is(value, "numpy", "ndarray")


def is_array(value: object) -> bool:
    return is_ndarray(value) or _is(value, "pandas", "DataFrame") or _is(value, "pandas", "Series")


def as_python(value: Any) -> Any:
    """A numpy number or string as Python's own; anything else as it is."""
    if "numpy" not in sys.modules:
        return value
    numpy = sys.modules["numpy"]
    if numpy is None or not issubclass(type(value), vars(numpy).get("generic", ())):
        return value
    is_numpys = vars(type)["__module__"].__get__(type(value)) == "numpy"
    if not is_numpys or value.dtype.kind not in "biufU":
        return value
    # By its text, or a float32 0.1 would read 0.10000000149011612.
    return float(str(value)) if value.dtype.kind == "f" else value.item()


def element_of(array: Any, key: Any, missing: object) -> Any:
    """An entry or a row of an ndarray. pandas looks labels up by comparing, so it gives none."""
    indices = key if type(key) is tuple else (key,)
    if not is_ndarray(array) or not all(type(index) is int for index in indices):
        return missing
    try:
        return array[key]
    except IndexError:
        return missing


def items_of(array: Any) -> list[Any]:
    """The entries of a small ndarray, row by row."""
    flat = array.ravel()
    is_exact = array.dtype.kind in "biuUO" or array.dtype == "float64"
    return list(flat.tolist() if is_exact else map(as_python, flat))


def series_pairs(series: Any, most: int) -> tuple[list[Any], int]:
    labels, values = series.index[:most].tolist(), series.array[:most].tolist()
    labels = [label if type(label) is int else _label(label) for label in labels]
    return [each for pair in zip(labels, values, strict=True) for each in pair], len(series)


def table_of(array: Any, row: int, column: int) -> tuple[list[Any], Table]:
    """The part of a 2-D array or a DataFrame that holds this row and column."""
    height, width = array.shape
    top, left = _start(row, height, MOST_ROWS), _start(column, width, MOST_COLUMNS)
    rows, columns = slice(top, top + MOST_ROWS), slice(left, left + MOST_COLUMNS)
    part_size = (min(height, MOST_ROWS), min(width, MOST_COLUMNS))
    table: Table = {"size": (height, width), "corner": (top, left), "part": part_size}
    if is_ndarray(array):
        return items_of(array[rows, columns]), table
    part = array if part_size == (height, width) else array.iloc[rows, columns]
    table["rows"] = [_label(label) for label in part.index.tolist()]
    table["columns"] = [_label(label) for label in part.columns.tolist()]
    return list(map(as_python, part.to_numpy(dtype=object).ravel())), table


def _start(index: int, size: int, most: int) -> int:
    """Moves by half a part at a time, so that most steps record nothing new."""
    half = most // 2
    return max(0, min((index - half // 2) // half * half, size - most))


def _label(label: Any) -> str:
    if type(label) is tuple:
        return ", ".join(map(_label, label))
    cls = type(label)
    module = vars(type)["__module__"].__get__(cls)
    is_plain = cls is str or cls is int or cls is float or cls is bool or label is None
    if is_plain or str(module).partition(".")[0] in ("pandas", "numpy", "datetime"):
        return str(label).removesuffix(" 00:00:00")[:LONGEST_LABEL]
    return str(vars(type)["__name__"].__get__(cls))
