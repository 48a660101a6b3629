"""Grades a student's code by an exercise's tests. The build tries the author's the same way."""

import re
from collections.abc import Sequence
from contextlib import chdir

from kodizi.runtime.exercises.running import Outcome, Run, Tests, filename_of
from kodizi.runtime.exercises.steps import UnmetError
from kodizi.runtime.exercises.story import Teller
from kodizi.runtime.exercises.student import ClosedModuleError, NoInputError, is_students
from kodizi.runtime.exercises.suite import Failure, Grade, Suite, Verdict, source_of
from kodizi.runtime.exercises.values import same, shorten
from kodizi.runtime.exercises.watch import ANNOUNCEMENT, FILENAME
from kodizi.runtime.protocol import Error, Result, printed

LONGEST_CALL = 2000
TESTS_FRAME = r'(?m)^  File "<(tests \d+|@setup|string)>".*\n(    .*\n)*'
# The reasons that say all that their exceptions would.
EXPLANATIONS = ("closed_module", "no_input", "little_input", "exited", "not_raised")


def grade(code: str, suite: Suite, hung: Sequence[str] = (), details: int = 1) -> Grade:
    """Skips the tests that have `hung` in earlier calls, and describes `details` failures."""
    with chdir(suite["folder"]):
        return grade_by(Tests(suite), code, hung, details)


def stopped_test(result: Result) -> str | None:
    """The test that was running when a call of `grade` in Pyodide was ended from outside."""
    lines = [line for line in printed(result).split("\n") if line.startswith(ANNOUNCEMENT)]
    return lines[-1].removeprefix(ANNOUNCEMENT) if lines else None


def grade_by(tests: Tests, code: str, hung: Sequence[str] = (), details: int = 1) -> Grade:
    suite, run = tests.suite, Run(tests, code, hung)
    teller = Teller(suite)
    verdicts: list[Verdict] = []
    for test in suite["tests"]:
        outcome, failure = run.outcome(test), None
        if outcome.status != "passed" and details > 0:
            failure, details = describe_failure(test, outcome, code, suite, teller), details - 1
        source = source_of(test)
        verdicts.append(
            {"id": test, "source": source, "status": outcome.status, "failure": failure}
        )
    can_match = run.outcomes and not run.passes and not hung
    alike = (each["remark"] for each in suite["mistakes"] if _is_like(each["code"], run, tests))
    return {
        "passed": sum(verdict["status"] == "passed" for verdict in verdicts),
        "tests": verdicts,
        "failure": next(filter(None, (verdict["failure"] for verdict in verdicts)), None),
        "remark": next(alike, None) if can_match else None,
    }


def passes(tests: Tests, code: str) -> bool:
    return Run(tests, code, until=lambda _, outcome: outcome.status != "passed").passes


def describe_failure(
    test: str, outcome: Outcome, code: str, suite: Suite, teller: Teller
) -> Failure:
    error, step = outcome.error, outcome.step
    reason, subject = _reason(outcome)
    is_unmet = isinstance(error, UnmetError)
    is_explained = is_unmet or reason in EXPLANATIONS
    call, addition = "", "" if outcome.is_program else None
    if step:
        call, addition = teller.tell(step, outcome.history)
    elif line := outcome.line if outcome.line and not outcome.name else _line_of(outcome):
        call = suite["sources"][outcome.source]["code"].split("\n")[line - 1].strip()
    message = str(error) if is_unmet else ""
    if error and _is_a_check(error) and not is_explained:
        # The rows say it in the student's language, but for what the author added.
        has_rows = outcome.expected and outcome.actual is not None
        message = str(error).partition(" : ")[2] if has_rows else str(error).strip()
        is_explained = True
    described = _described(error, FILENAME) if error and not is_explained else None
    can_step = addition is not None and reason != "closed_module"
    return {
        "test": None if outcome.is_program else test,
        "name": outcome.name,
        "call": shorten(call, LONGEST_CALL),
        "expected": [] if reason == "not_raised" else outcome.expected,
        "actual": outcome.actual,
        "message": shorten(message, LONGEST_CALL),
        "error": described,
        "reason": reason,
        "subject": subject,
        "program": f"{code.rstrip()}\n\n\n{addition}".rstrip() if can_step else None,
        "input": outcome.input,
    }


def _described(error: BaseException, filename: str) -> Error:
    # Late, since `traceback` takes longer to import than a plain check takes to run.
    from kodizi.runtime.errors import describe_error

    described = describe_error(error, filename)
    return {**described, "traceback": re.sub(TESTS_FRAME, "", described["traceback"])}


def _line_of(outcome: Outcome) -> int:
    return _described(outcome.error, filename_of(outcome.source))["line"] if outcome.error else 0


def _reason(outcome: Outcome) -> tuple[str, str]:
    error, step = outcome.error, outcome.step
    if outcome.status != "failed":
        return "endless" if outcome.status == "hung" else "not_run", ""
    if isinstance(error, ClosedModuleError):
        return "closed_module", str(error.name)
    if isinstance(error, NoInputError):
        return "little_input" if outcome.input else "no_input", ""
    if isinstance(error, SystemExit):
        return "exited", ""
    if step and step.site.error and error and _is_a_check(error):
        return "not_raised", step.site.error
    return "returned_none" if step and step.site.names and outcome.actual == "None" else "", ""


def _is_a_check(error: BaseException) -> bool:
    """Whether the tests or their library raised it to say that they failed."""
    is_verdict = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
    return is_verdict and not is_students(error)


def _is_like(mistake: str, run: Run, tests: Tests) -> bool:
    """Whether it ends every test as the student's code did, however differently it is written."""

    def differs(test: str, outcome: Outcome) -> bool:
        return not _end_alike(run.outcome(test), outcome, tests.suite["tolerance"])

    other = Run(tests, mistake, until=differs)
    return not any(differs(test, other.outcome(test)) for test in tests.suite["tests"])


def _end_alike(one: Outcome, other: Outcome, tolerance: float) -> bool:
    if (one.status, type(one.error).__name__) != (other.status, type(other.error).__name__):
        return False
    if one.status != "failed" or not (one.step and other.step):
        return True
    if one.step.site is not other.step.site:
        return False
    if one.actual == other.actual:
        return True
    try:
        return same(one.step.actual, other.step.actual, tolerance)
    except RecursionError:  # both hold themselves
        return False
