"""The plain values that go into grading and come out of it. All of them are JSON."""

import re
from typing import Literal, TypedDict

from kodizi.runtime.protocol import Error

# What tests can name besides the student's own definitions.
PRINTED, RUN_PROGRAM = "printed", "run_program"
PROGRAM = "program"  # stands for a test's id while the student's program itself runs
# Importing it fetches pytest, which a site has only for its exercises' tests.
PYTEST_KEY = "kodizi_pytest"


class Source(TypedDict):
    code: str
    input: list[str]  # the lines that the student's program reads
    # Each statement gets the program afresh and copies of its inputs, since none builds on another.
    is_isolated: bool


class Mistake(TypedDict):
    code: str
    remark: int


class Suite(TypedDict):
    sources: list[Source]
    setup: str  # gives the sources the names that they take from elsewhere
    names: list[str]  # what they take from the student's program
    tests: list[str]  # ids, each beginning with its source's number and a colon
    loose: list[int]  # the assertions that the answer meets only by Python's own == or truth
    shares_random: bool  # the tests seed what the student's code draws
    closed: list[str]  # course modules that the student's code may not import
    folder: str  # the code folder, relative to the course
    mistakes: list[Mistake]
    tolerance: float
    lines: int  # a test that runs more of the student's lines is taken to be endless
    seconds: float  # and so is one that takes longer


class Failure(TypedDict):
    test: str | None  # None if the program itself failed, before any test
    name: str  # of a test function
    call: str  # with its inputs written out, below the statements that led to it
    expected: list[str]  # any one of these
    actual: str | None
    message: str  # the author's
    error: Error | None
    reason: str  # a key of messages/exercise.json, or empty
    subject: str  # for the braces in that message
    program: str | None  # repeats the failure, for the stepper
    input: list[str]  # what that program reads


Status = Literal["passed", "failed", "hung", "not_run"]


class Verdict(TypedDict):
    id: str
    source: int
    status: Status
    failure: Failure | None


class Grade(TypedDict):
    passed: int
    tests: list[Verdict]
    failure: Failure | None  # the first
    remark: int | None  # of the foreseen mistake that behaves like this code


def source_of(test: str) -> int:
    return int(test.partition(":")[0])


def uses_pytest(*codes: str) -> bool:
    return any(re.search(r"\b(pytest|monkeypatch)\b", code) for code in codes)


def codes_of(suite: Suite) -> list[str]:
    return [suite["setup"], *(source["code"] for source in suite["sources"])]
