"""The course's code folder, as the browser gets it."""

import io
import zipfile
from unicodedata import normalize

from kodizi.parse.course import Course
from kodizi.parse.files import visible_files


def code_archive(course: Course) -> bytes:
    """A link that leaves the course is not followed."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(course.name_of(course.code_dir) + "/"), b"")
        for path in visible_files(course.code_dir):
            if path.is_file() and path.resolve().is_relative_to(course.root):
                entry = zipfile.ZipInfo(normalize("NFC", course.name_of(path)))
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
