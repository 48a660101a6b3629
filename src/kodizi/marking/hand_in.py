"""The file that a student hands in, as web/src/homework/hand-in.ts writes it."""

import json
import re
from datetime import UTC, datetime
from typing import Any, NamedTuple
from unicodedata import normalize

from kodizi.marking.notes import Note, one_line

FORMAT = 1
MOST_BYTES = 2_000_000
LONGEST_NAME = 100
NUMBER = re.compile(r"[A-Za-z0-9][A-Za-z0-9./_-]{0,31}")
MARK = re.compile(rb"kodizi\W+hand-in")


class Answer(NamedTuple):
    version: str
    values: object  # the inline values that the student saw
    typed: list[str]  # each field, each choice's name, or the one text
    text: str  # as the student would read it


class HandIn(NamedTuple):
    file: str
    course: str
    homework: str
    name: str
    number: str
    saved: datetime
    answers: dict[str, Answer]

    @property
    def student(self) -> str:
        return f"{self.number} {self.name}"


def read_hand_in(file: str, data: bytes) -> HandIn | Note:
    if len(data) > MOST_BYTES:
        return Note(file, "too_large", f"{MOST_BYTES // 10**6} MB")
    try:
        read = json.loads(data)
    except (ValueError, RecursionError):
        read = None
    if not isinstance(read, dict) or read.get("kodizi") != "hand-in":
        return Note(file, "damaged" if MARK.search(data) else "not_a_hand_in")
    if isinstance(read.get("format"), int) and read["format"] > FORMAT:
        return Note(file, "newer_format")
    try:
        return _hand_in(file, read)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        return Note(file, "damaged")


def _hand_in(file: str, read: dict[str, Any]) -> HandIn:
    number = read["number"].strip()
    if read["format"] != FORMAT or not NUMBER.fullmatch(number):
        raise ValueError
    saved = datetime.fromisoformat(read["saved"])
    return HandIn(
        file,
        course=read["course"],
        homework=one_line(_text(read["homework"]))[:LONGEST_NAME],
        name=one_line(normalize("NFC", read["name"]))[:LONGEST_NAME],
        number=number,
        saved=saved.astimezone(UTC) if saved.tzinfo else saved.replace(tzinfo=UTC),
        answers={name: _answer(each) for name, each in read["answers"].items()},
    )


def _answer(read: dict[str, Any]) -> Answer:
    answer, text = read["answer"], _text(read["text"])
    if answer is None:
        typed, text = [], ""
    elif isinstance(answer, str):
        typed = [text := _text(answer)]
    elif answer and isinstance(answer[0], list):  # a Parsons problem's lines, by their positions
        typed = [text]
    else:
        typed = list(map(_text, answer))
    return Answer(_text(read["version"]), read["values"], typed, text)


def _text(value: str) -> str:
    """JSON can hold half of a character, which could not be written out again."""
    return value.encode(errors="replace").decode()
