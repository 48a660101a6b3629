"""Grades a student's code by an exercise's cases. The build tries the author's the same way."""

import ast
import io
import linecache
import math
import random
import sys
from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from types import FrameType
from typing import Any, NamedTuple, TypedDict

from kodizi.runtime.errors import describe_error
from kodizi.runtime.protocol import Error
from kodizi.runtime.screen import shown_text

FILENAME = "main.py"
PRINTED = "printed"  # in a case, what the program printed
LONGEST_VALUE = 400


class Case(TypedDict):
    call: str  # an expression, for the namespace of the student's program
    expected: list[str]  # any one of these literals
    message: str


class Mistake(TypedDict):
    code: str
    remark: int


class Suite(TypedDict):
    cases: list[Case]
    mistakes: list[Mistake]
    tolerance: float
    lines: int  # a case that runs more lines than this is taken to be endless


class Failure(TypedDict):
    case: int | None  # None if the program itself failed, before any call
    actual: str | None
    error: Error | None
    is_endless: bool
    program: str  # repeats the failure, for the stepper


class Grade(TypedDict):
    passed: int
    failure: Failure | None  # the first
    remark: int | None  # of the foreseen mistake that behaves like this code


class Outcome(NamedTuple):
    value: object
    error: Error | None
    is_endless: bool
    was_called: bool
    lines: int


class Endless(BaseException):
    """Not an Exception, so that `except Exception` in the student's loop lets it through."""


def grade(code: str, suite: Suite) -> Grade:
    outcomes: list[Outcome] = []
    for case in suite["cases"]:
        outcomes.append(attempt(code, case["call"], suite["lines"]))
        if outcomes[-1].is_endless or not outcomes[-1].was_called:
            break
    tried = enumerate(zip(outcomes, suite["cases"], strict=False))
    failed = [number for number, (outcome, case) in tried if not _passes(outcome, case, suite)]
    if not failed:
        return {"passed": len(outcomes), "failure": None, "remark": None}
    alike = (each["remark"] for each in suite["mistakes"] if _is_like(each, outcomes, suite))
    return {
        "passed": len(outcomes) - len(failed),
        "failure": _failure(code, failed[0], outcomes[failed[0]], suite),
        "remark": next(alike, None) if outcomes[0].was_called else None,
    }


def attempt(code: str, call: str, most_lines: int) -> Outcome:
    """Runs the program afresh and then the call, so that the stepper can repeat exactly this."""
    names: dict[str, Any] = {"__name__": "__main__"}
    listing = [line + "\n" for line in code.split("\n")]
    linecache.cache[FILENAME] = (len(code), None, listing, FILENAME)
    lines, was_called = 0, False

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > most_lines:
            raise Endless
        return count if frame.f_code.co_filename == FILENAME else None

    value, error = None, None
    randomness = random.getstate()
    try:
        with _alone() as output:
            sys.settrace(count)
            try:
                exec(compile(code, FILENAME, "exec", dont_inherit=True), names)
                was_called = True
                shown = shown_text(output.getvalue())
                printed = "\n".join(line.rstrip() for line in shown.split("\n"))
                value = eval(call, {"Fraction": Fraction, **names, PRINTED: printed.rstrip("\n")})
            finally:
                sys.settrace(None)
    except BaseException as raised:
        error = describe_error(raised, FILENAME)
    random.setstate(randomness)  # every attempt draws what a first run does
    is_endless = lines > most_lines
    return Outcome(value, None if is_endless else error, is_endless, was_called, lines)


def same(actual: object, expected: object, tolerance: float) -> bool:
    """Equality, but numbers may differ by rounding, and a list may stand for a tuple."""
    if isinstance(actual, bool) or isinstance(expected, bool):
        return actual is expected
    if isinstance(actual, Real | Decimal) and isinstance(expected, Real | Decimal):
        if actual == expected or (isinstance(actual, int) and isinstance(expected, int)):
            return actual == expected
        try:
            return math.isclose(actual, expected, abs_tol=tolerance)
        except OverflowError:
            return False
    if isinstance(actual, list | tuple) and isinstance(expected, list | tuple):
        pairs = zip(actual, expected, strict=False)
        return len(actual) == len(expected) and all(same(*pair, tolerance) for pair in pairs)
    if isinstance(actual, Mapping) and isinstance(expected, Mapping):
        values = (same(actual[key], expected[key], tolerance) for key in expected)
        return actual.keys() == expected.keys() and all(values)
    return isinstance(actual, str | bytes | Set | None) and actual == expected


def read_literal(text: str) -> object:
    return eval(text, {"Fraction": Fraction})


@contextmanager
def _alone() -> Iterator[io.StringIO]:
    """No keyboard, and output that is kept aside."""
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
            yield output
    finally:
        sys.stdin = keyboard


def _passes(outcome: Outcome, case: Case, suite: Suite) -> bool:
    if outcome.error or outcome.is_endless:
        return False
    return any(same(outcome.value, read_literal(e), suite["tolerance"]) for e in case["expected"])


def _is_like(mistake: Mistake, outcomes: list[Outcome], suite: Suite) -> bool:
    """Whether it ends every case as the student's code did, however differently it is written."""
    for outcome, case in zip(outcomes, suite["cases"], strict=False):
        other = attempt(mistake["code"], case["call"], suite["lines"])
        if _passes(outcome, case, suite) and _passes(other, case, suite):
            continue
        if _ending(outcome) != _ending(other):
            return False
        try:
            if not same(outcome.value, other.value, suite["tolerance"]):
                return False
        except RecursionError:  # both hold themselves
            return False
    return True


def _ending(outcome: Outcome) -> tuple[bool, str | None]:
    return outcome.is_endless, outcome.error["type"] if outcome.error else None


def _failure(code: str, number: int, outcome: Outcome, suite: Suite) -> Failure:
    call = suite["cases"][number]["call"]
    names = {node.id for node in ast.walk(ast.parse(call)) if isinstance(node, ast.Name)}
    program = code.rstrip()
    if outcome.was_called and PRINTED not in names:
        imports = "from fractions import Fraction\n" * ("Fraction" in names)
        program += f"\n\n\n{imports}print({call})"
    return {
        "case": number if outcome.was_called else None,
        "actual": None if outcome.error or outcome.is_endless else _describe(outcome.value),
        "error": outcome.error,
        "is_endless": outcome.is_endless,
        "program": program,
    }


def _describe(value: object) -> str:
    try:
        text = repr(value)
    except Exception:  # a student's own __repr__, or a number with too many digits
        text = f"<{type(value).__name__}>"
    return text[:LONGEST_VALUE] + "…" * (len(text) > LONGEST_VALUE)
