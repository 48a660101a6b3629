"""Runs inside Pyodide: finds the East Asian codecs' tables in its memory.

Only these modules point to them. Their structures are in CPython's Modules/cjkcodecs/cjkcodecs.h.
"""

import ctypes
import json
from importlib import import_module
from pathlib import Path

MODULES = ["_codecs_cn", "_codecs_hk", "_codecs_jp", "_codecs_kr", "_codecs_tw"]
OTHER_SHAPE = "__map_jisx0213_pair"
ENTRY_BYTES = 2


class Row(ctypes.Structure):
    _fields_ = (("entries", ctypes.c_size_t), ("first", ctypes.c_ubyte), ("last", ctypes.c_ubyte))


class Map(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("encoding", ctypes.POINTER(Row * 256)),
        ("decoding", ctypes.POINTER(Row * 256)),
    )


def tables_of(key: str, capsule: object) -> list[tuple[int, int]]:
    pointer_in = ctypes.pythonapi.PyCapsule_GetPointer
    pointer_in.argtypes, pointer_in.restype = (ctypes.py_object, ctypes.c_char_p), ctypes.c_size_t
    found = Map.from_address(pointer_in(capsule, b"multibytecodec.map"))
    assert key == f"__map_{found.name.decode()}"
    rows = [row for index in (found.encoding, found.decoding) if index for row in index.contents]
    return [
        (row.entries, row.entries + (row.last - row.first + 1) * ENTRY_BYTES)
        for row in rows
        if row.entries
    ]


def main() -> None:
    tables: list[tuple[int, int]] = []
    for name in MODULES:
        for key, capsule in vars(import_module(name)).items():
            if key.startswith("__map_") and key != OTHER_SHAPE:
                tables += tables_of(key, capsule)
    joined: list[list[int]] = []
    for start, end in sorted(set(tables)):
        if joined and joined[-1][1] == start:
            joined[-1][1] = end
        else:
            joined.append([start, end])
    readers = [f"PyInit_{name}" for name in MODULES]
    Path("/run/tables").write_text(json.dumps({"readers": readers, "tables": joined}))


main()
