"""The course's code folder, as the browser gets it."""

import io
import zipfile
from unicodedata import normalize

from kodizi.parse.course import Course
from kodizi.parse.files import visible_files
from kodizi.run.bytecode import module_bytecode


def code_archive(course: Course) -> bytes:
    """A link that leaves the course is not followed."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(course.name_of(course.code_dir) + "/"), b"")
        for path in visible_files(course.code_dir):
            if path.is_file() and path.resolve().is_relative_to(course.root):
                name, source = normalize("NFC", course.name_of(path)), path.read_bytes()
                for entry, data in {name: source, **module_bytecode(path, name)}.items():
                    archive.writestr(zipfile.ZipInfo(entry), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
