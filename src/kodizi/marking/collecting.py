"""Finds hand-ins by their content: in folders, zips and mail, also inside one another."""

import email
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO

from kodizi.marking.hand_in import MOST_BYTES, HandIn, read_hand_in
from kodizi.marking.notes import Note, one_line

DEEPEST = 5
MOST_PACKED = 50_000_000  # bytes of a zip inside another, or of one message
MOST_UNPACKED = 200_000_000  # bytes of all that is inside it
LEAST_CHARGE = 100_000  # for each file there, so that their number is limited too
LITTER = re.compile(r"(^|/)(__MACOSX/|\._[^/]*$|\.DS_Store$|Thumbs\.db$|desktop\.ini$)")
MAIL = re.compile(rb"(?im)^(mime-version|received|message-id|content-type): ")
UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)

Found = Iterator[HandIn | Note]


class _TooLarge(Exception):
    pass


class _Allowance:
    """A small zip can unpack to any size. Each student's has an allowance of its own."""

    def __init__(self) -> None:
        self._left = MOST_UNPACKED

    def spend(self, size: int) -> None:
        self._left -= max(size, LEAST_CHARGE)
        if self._left < 0:
            raise _TooLarge


def collect(source: Path, skipped: Path) -> Found:
    """Every file gives a hand-in or a note. `skipped` is the folder that the marks go to."""
    if not source.is_dir():
        yield from _on_disk(source, source.name, is_whole_class=True)
        return
    errors: list[OSError] = []
    for folder, folders, files in os.walk(source, onerror=errors.append):
        here = Path(folder)
        folders[:] = sorted(name for name in folders if (here / name).resolve() != skipped)
        links = [name for name in folders if (here / name).is_symlink()]  # they are not followed
        for path in (here / name for name in sorted(files + links)):
            if not LITTER.search(name := path.relative_to(source).as_posix()):
                yield from _on_disk(path, name)
    yield from (Note(one_line(str(error.filename)), "unreadable") for error in errors)


def _on_disk(path: Path, name: str, is_whole_class: bool = False) -> Found:
    name = one_line(name)
    try:
        if not path.is_file():
            raise OSError
        with path.open("rb") as file:
            found = _in_file(name, file, 0, None)
            yield from found if is_whole_class else _summed_up(name, list(found))
    except UNREADABLE:
        yield Note(name, "unreadable")


def _in_file(name: str, file: IO[bytes], depth: int, allowance: _Allowance | None) -> Found:
    """A file on disk may hold a whole class, so the limits begin inside it."""
    data = file.read(MOST_BYTES + 1)
    is_zip = data.startswith((b"PK\3\4", b"PK\5\6"))
    is_mail = bool(re.match(rb"From |[\w-]+: ", data) and MAIL.search(data[:20_000]))
    if depth and (is_zip or is_mail):
        file = BytesIO(data := data + file.read(MOST_PACKED))
    if allowance:
        allowance.spend(len(data))
    if not (is_zip or is_mail):
        yield read_hand_in(name, data)
        return
    if len(data) > MOST_PACKED or depth > DEEPEST:
        raise _TooLarge
    file.seek(0)
    for inner_name, inner in _members(file) if is_zip else _attachments(file):
        inner_name = f"{name}/{one_line(inner_name)}"
        try:
            if inner is None:
                raise OSError
            found = list(_in_file(inner_name, inner, depth + 1, allowance or _Allowance()))
            yield from _summed_up(inner_name, found)
        except UNREADABLE:
            yield Note(inner_name, "unreadable")
        except _TooLarge:
            if allowance:
                raise
            yield Note(inner_name, "archive_too_large")


def _summed_up(name: str, found: list[HandIn | Note]) -> list[HandIn | Note]:
    """A Word file is a zip too, and nobody wants to read about each of its parts."""
    is_other = all(isinstance(each, Note) and each.key == "not_a_hand_in" for each in found)
    return [Note(name, "not_a_hand_in")] if is_other else found


def _members(file: IO[bytes]) -> Iterator[tuple[str, IO[bytes] | None]]:
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            if member.filename.endswith("/") or LITTER.search(member.filename):
                continue
            # Python unpacks the other methods without a limit.
            is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            try:
                opened = archive.open(member) if is_plain else None
            except UNREADABLE:  # a password, for one
                opened = None
            yield member.filename, opened


def _attachments(file: IO[bytes]) -> Iterator[tuple[str, IO[bytes] | None]]:
    for count, data in enumerate(_messages(file), 1):
        message = email.message_from_bytes(data)
        sender = f"{count} {message['from'] or ''}"
        files = [part for part in message.walk() if part.get_filename() and not part.is_multipart()]
        for part in files:
            content = part.get_payload(decode=True)
            assert isinstance(content, bytes)
            yield f"{sender}/{part.get_filename()}", BytesIO(content)
        if not files:  # its sender may have forgotten the file, or pasted it in
            body = next(part for part in message.walk() if not part.is_multipart())
            content = body.get_payload(decode=True)
            yield sender, BytesIO(content) if isinstance(content, bytes) else None


def _messages(file: IO[bytes]) -> Iterator[bytes]:
    """One for an .eml file, and one at a time for a whole mailbox."""
    lines = [file.readline()]
    is_mailbox = lines[0].startswith(b"From ")
    for line in file:
        if is_mailbox and line.startswith(b"From ") and not lines[-1].strip():
            yield b"".join(lines)
            lines = []
        lines.append(line)
    yield b"".join(lines)
