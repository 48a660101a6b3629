"""Reads `#:` comments into notes, and checks that each one can be shown."""

import ast
import re

from kodizi.course.problems import Place, Problem, did_you_mean
from kodizi.runtime.protocol import Note
from kodizi.runtime.templates import split_at_colon
from kodizi.runtime.tracing.notes import CompiledNote
from kodizi.runtime.tracing.statements import statements_by_line

LIMITERS = {"if": "@if x > 0: …", "visit": "@visit 2: …", "else": "@else: …"}
CODE = re.compile(r"@(draw|setup)\b:?\s*", re.IGNORECASE)

Comment = tuple[int, str, Place]  # the listing line that it follows, its text, and where it is


def read_notes(comments: list[Comment], listing: str) -> list[tuple[Note, Place]]:
    notes: list[tuple[Note, Place]] = []
    for line, text, place in comments:
        if re.match(r"@\w", text):
            notes.append((_marked_note(line, text, place), place))
        elif notes and notes[-1][0]["line"] == line and _goes_on(notes[-1][0]):
            notes[-1][0]["text"] += " " + text
        else:
            notes.append(({"line": line, "text": text}, place))
    _check(notes, listing)
    return notes


def _goes_on(note: Note) -> bool:
    """Text always takes in the next comment; code, only until it is whole."""
    if "kind" not in note:
        return True
    try:
        ast.parse(note["text"])
    except SyntaxError:
        return True
    return not note["text"]


def _marked_note(line: int, text: str, place: Place) -> Note:
    note: Note = {"line": line, "text": text}
    if not CODE.match(text):
        note = _limited_note(line, text, place)
    if code := CODE.match(note["text"]):
        note["kind"] = "draw" if code[1].lower() == "draw" else "setup"
        note["text"] = note["text"][code.end() :]
        if note["kind"] == "setup" and not CODE.match(text):
            raise Problem(place, "`@setup` runs once, before the program. Remove what precedes it.")
    return note


def _limited_note(line: int, text: str, place: Place) -> Note:
    word = re.split(r"\W", text[1:], maxsplit=1)[0]
    limiter = word.lower()
    if limiter not in LIMITERS:
        remedy = did_you_mean(
            "@" + limiter, ["@" + known for known in (*LIMITERS, "draw", "setup")]
        )
        raise Problem(place, f"a note cannot start with '@{word}'. {remedy}")
    argument, rest = split_at_colon(text[len(word) + 1 :]) or ("", "")
    note: Note = {"line": line, "text": rest.strip()}
    argument = argument.strip()
    if limiter == "if" and argument:
        note["condition"] = argument
    elif limiter == "visit" and argument.isdecimal() and int(argument) > 0:
        note["visit"] = int(argument)
    elif limiter == "else" and rest and not argument:
        note["otherwise"] = True
    else:
        raise Problem(place, f"cannot read this note. Write it like `#: {LIMITERS[limiter]}`.")
    return note


def _check(notes: list[tuple[Note, Place]], listing: str) -> None:
    if not notes:
        return
    try:
        statements = statements_by_line(ast.parse(listing))
    except (SyntaxError, RecursionError):
        return  # running it reports that
    for note, place in notes:
        try:
            CompiledNote(note, 0)
        except SyntaxError as error:
            raise Problem(place, f"cannot read this note: {error.msg}.") from None
        statement = statements.get(note["line"])
        if note["line"] and note.get("kind") != "setup" and not (statement and statement.stepped):
            raise Problem(
                place,
                "this note would never be shown, because its line is not a step (such as `else:`, "
                "a docstring or a line of a class body). Move it to a line that runs.",
            )
