"""A long trace leaves its run as finished JSON and is compressed once. Only a browser opens it."""

import zlib
from binascii import b2a_base64
from collections import defaultdict
from json import JSONEncoder
from typing import NotRequired, TypedDict, cast

from kodizi.runtime.protocol import Outcome, Result, Step, Trace

EMBEDDED_BYTES = 30_000  # a shorter trace travels inside its page
# On paper, a long loop keeps its start and its end, and about a page.
FIRST_NOTES, LAST_NOTES = 30, 10
GZIP, LEVEL = 31, 5

_encode = JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Outline(TypedDict):
    """All that a page's HTML needs to know of a trace."""

    steps: int
    truncated: bool
    rows: int  # of variables, in the fullest call stack
    rounds: int  # of the longest loop
    pictures: tuple[int, int] | None  # rows of cells, and taller figures
    longest_note: str
    longest_tests: dict[Outcome, int]  # in characters
    noted: list[tuple[int, Step]]  # counted from 1, and only with what their notes need
    notes_left_out: int  # after the first of those


class PackedTrace(TypedDict):
    outline: Outline
    gzip: str  # in Base64


class BuiltResult(Result):
    packed_trace: NotRequired[PackedTrace]  # in the place of a long trace


def set_long_trace_apart(result: Result) -> tuple[Result, bytes]:
    """In the run's process. The JSON is empty if the result stays as it is."""
    if "trace" not in result or len(text := serialised(result["trace"])) <= EMBEDDED_BYTES:
        return result, b""
    rest = cast("BuiltResult", result.copy())
    rest["packed_trace"] = {"outline": outline_of(rest.pop("trace")), "gzip": ""}
    return rest, text


def serialised(value: object) -> bytes:
    return _encode(value).encode()


def pack_into(result: Result, text: bytes) -> None:
    if packed := packed_trace_of(result):
        packed["gzip"] = b2a_base64(zlib.compress(text, LEVEL, GZIP), newline=False).decode()


def packed_trace_of(result: Result) -> PackedTrace | None:
    return cast("BuiltResult", result).get("packed_trace")


def outline_of(trace: Trace) -> Outline:
    steps, pictures = trace["steps"], trace.get("pictures")
    noted = [(number, step) for number, step in enumerate(steps, 1) if step.get("note")]
    longest_note = max((step["note"] for _, step in noted), key=len, default="")
    left_out = len(noted) - FIRST_NOTES - LAST_NOTES
    if left_out > 1:
        del noted[FIRST_NOTES:-LAST_NOTES]
    tests: dict[Outcome, int] = {}
    for test, outcome in (s["test"] for s in steps if "test" in s and not s.get("note")):
        if len(test) > tests.get(outcome, -1):
            tests[outcome] = len(test)
    return {
        "steps": len(steps),
        "truncated": trace["truncated"],
        "rows": _variable_rows(trace),
        "rounds": max((len(loop["rounds"]) for loop in trace["loops"]), default=0),
        "pictures": (pictures["rows"], pictures["figures"] or min(1, len(pictures["calls"])))
        if pictures
        else None,
        "longest_note": longest_note,
        "longest_tests": tests,
        "noted": [(number, _as_noted(step)) for number, step in noted],
        "notes_left_out": left_out if left_out > 1 else 0,
    }


def _as_noted(step: Step) -> Step:
    needed = ("event", "line", "note", "marked_up")
    return cast("Step", {key: value for key, value in step.items() if key in needed})


def _variable_rows(trace: Trace) -> int:
    """An estimate; the style sheet caps it."""
    stack: list[int] = []
    names: defaultdict[int, set[str]] = defaultdict(set)
    rows = 0
    for step in trace["steps"]:
        may_be_fuller = "pop" in step or "push" in step
        if may_be_fuller:
            del stack[len(stack) - step.get("pop", 0) :]
            stack += [frame for frame, _, _ in step.get("push", ())]
        for frame, name, _ in step.get("variables", ()):
            if name not in names[frame]:
                names[frame].add(name)
                may_be_fuller = True
        if may_be_fuller:
            rows = max(rows, sum([len(names[frame]) + 2 for frame in stack[-trace["window"] :]]))
    return rows
