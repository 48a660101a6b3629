"""Tells a handout that is as kodizi wrote it from any other PDF, and from one marked up since."""

from hashlib import sha256

MARK = b"%kodizi "
END = b"startxref"  # a comment may stand before the file's last lines, and moves no object


def signed(pdf: bytes) -> bytes:
    body, end, rest = pdf.rpartition(END)
    return body + MARK + sha256(pdf).hexdigest().encode() + b"\n" + end + rest


def is_signed(pdf: bytes) -> bool:
    body, mark, rest = pdf.rpartition(MARK)
    return bool(mark) and signed(body + rest.partition(b"\n")[2]) == pdf
