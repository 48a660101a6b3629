"""The course's code folder, as the browser gets it."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from unicodedata import normalize

from kodizi.course.settings import Course
from kodizi.run.archives import zipped
from kodizi.run.bytecode import module_bytecode
from kodizi.run.data_packs import DataFile, DataPacks
from kodizi.run.fingerprints import stamp_of

INDEX = ".kodizi-data.json"  # web/src/python/data-index.ts reads it
INCLUDED_BYTES = 2**15  # so little data costs less than a request of its own


def code_archive(
    course: Course,
    paths: Iterable[Path],
    packs: DataPacks,
    address_of: Callable[[Path], str] = Path.as_uri,
) -> bytes:
    """The modules and the smallest data, and an index of the packs that hold the other data."""
    files = {course.name_of(course.code_dir) + "/": b""}
    found = [DataFile(_name(course, path), path, stamp_of(path)) for path in paths]
    room, apart = INCLUDED_BYTES, []
    for file in sorted(found, key=lambda file: (file.stamp.size, file.name)):
        is_module = file.path.suffix == ".py"
        room -= 0 if is_module else file.stamp.size
        if is_module or room >= 0:
            files[file.name] = file.path.read_bytes()
        else:
            apart.append(file)
    if index := [
        {"url": address_of(path), "size": path.stat().st_size, "files": sizes}
        for path, sizes in packs.pack(apart)
    ]:
        files[INDEX] = json.dumps(index, separators=(",", ":")).encode()
    return zipped(dict(sorted(files.items())))


def bytecode_archives(course: Course, paths: list[Path]) -> list[bytes]:
    """One, or none if nothing is compiled. It stands apart so that no first run waits for it."""
    files: dict[str, bytes] = {}
    for path in paths:
        files |= module_bytecode(path, _name(course, path))
    return [zipped(files)] if files else []


def _name(course: Course, path: Path) -> str:
    return normalize("NFC", course.name_of(path))
