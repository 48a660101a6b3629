"""The course's code folder, as the browser gets it."""

import io
import zipfile
from pathlib import Path
from unicodedata import normalize

from kodizi.course.settings import Course
from kodizi.run.bytecode import module_bytecode


def code_archive(course: Course, paths: list[Path]) -> bytes:
    files = {_name(course, path): path.read_bytes() for path in paths}
    return _zip({course.name_of(course.code_dir) + "/": b"", **files})


def bytecode_archives(course: Course, paths: list[Path]) -> list[bytes]:
    """One, or none if nothing is compiled. It stands apart so that no first run waits for it."""
    files: dict[str, bytes] = {}
    for path in paths:
        files |= module_bytecode(path, _name(course, path))
    return [_zip(files)] if files else []


def _name(course: Course, path: Path) -> str:
    return normalize("NFC", course.name_of(path))


def _zip(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
