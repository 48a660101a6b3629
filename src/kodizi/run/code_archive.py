"""The course's code folder, as the browser gets it."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from kodizi.course.files import visible_files
from kodizi.course.settings import Course
from kodizi.run.bytecode import module_bytecode


def code_archive(course: Course) -> bytes:
    files = {name: path.read_bytes() for name, path in _files(course)}
    return _zip({course.name_of(course.code_dir) + "/": b"", **files})


def bytecode_archives(course: Course) -> list[bytes]:
    """One, or none if nothing is compiled. It stands apart so that no first run waits for it."""
    files: dict[str, bytes] = {}
    for name, path in _files(course):
        files |= module_bytecode(path, name)
    return [_zip(files)] if files else []


def _files(course: Course) -> Iterator[tuple[str, Path]]:
    """A link that leaves the course is not followed."""
    for path in visible_files(course.code_dir):
        if path.is_file() and path.resolve().is_relative_to(course.root):
            yield normalize("NFC", course.name_of(path)), path


def _zip(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
