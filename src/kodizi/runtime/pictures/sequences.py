"""Recognises rows of cells and grids."""

from kodizi.runtime.pictures.history import History
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import HeapObject, Value

use_pristine_builtins(globals())


def _is_sequence(described: HeapObject) -> bool:
    return described["kind"] in ("list", "tuple") and "table" not in described


def _length(described: HeapObject) -> int:
    return len(described["items"]) + described.get("more", 0)


def is_grid(number: int, history: History, nodes: set[int], indexed_twice: set[int]) -> bool:
    if "table" in history.last(number):
        return all(history.last(number)["table"]["size"])
    if not _is_sequence(history.last(number)):
        return False
    rows = history.fullest(number)["items"]
    lengths = {_row_length(row, history, nodes, number in indexed_twice) for row in rows}
    if len(rows) < 2 or len(lengths) != 1 or min(lengths) < 2:
        return False
    # Tuples that come and go are the entries of a queue, not the rows of a table.
    sizes = [len(version["items"]) for version in history.versions[number]]
    holds_tuples = isinstance(rows[0], int) and history.last(rows[0])["kind"] == "tuple"
    return not holds_tuples or sizes == sorted(sizes)


def _row_length(row: Value, history: History, nodes: set[int], takes_strings: bool) -> int:
    if not isinstance(row, int):
        return len(row[1]) - 2 if takes_strings and row[0] == "string" else 0
    described = history.last(row)
    is_flat = all(map(history.text, described["items"]))
    return _length(described) if _is_sequence(described) and is_flat and row not in nodes else 0


def is_cells(number: int, history: History, nodes: set[int], indexed: set[int]) -> bool:
    is_used = number in indexed or len(history.versions[number]) > 1
    return (
        is_used
        and _is_sequence(history.last(number))
        and all(
            item in nodes or history.text(item)
            for version in history.samples(number)
            for item in version["items"]
            if isinstance(item, int)
        )
    )
