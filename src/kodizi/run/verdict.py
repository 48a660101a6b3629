"""Decides whether a run did what its example says."""

from itertools import dropwhile

from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.example import Example
from kodizi.document.expectations import headings_in
from kodizi.run.advice import fix_or_expect, missing_module, remedy_for, summary_of
from kodizi.run.comparison import comparable, difference, find_mismatch, first_difference
from kodizi.runtime.protocol import Error, Result, Stop

RAISE_IT = "or raise extra.kodizi.limits.{} in mkdocs.yml."
STOPS: dict[Stop, str] = {
    "input": "the example asks for more input than it declares. "
    "List the answers at its end, one a comment line, under `{headings.input}`.",
    "output": "the example printed over {output:,} characters. Look for an endless loop, "
    + RAISE_IT.format("output"),
    "time": "the example ran for over {seconds} seconds. Look for an endless loop, "
    + RAISE_IT.format("seconds"),
    "memory": "the example took over {memory_mb} MB of memory. Make it smaller, "
    + RAISE_IT.format("memory_mb"),
    "exit": "the example ended its process with os._exit({status}). Use sys.exit.",
    "crash": "Python crashed while running the example (status {status}). "
    "Look for very deep recursion or a faulty extension module.",
}


def check_finished(result: Result, place: Place, course: Course) -> None:
    """Raises unless the run came to its end, with an exception or without."""
    if stop := result["stop"]:
        values = {"status": result["exit_code"], "headings": headings_in(course.language)}
        raise Problem(place, STOPS[stop].format(**values, **course.limits))


def check_succeeded(result: Result, place: Place, course: Course) -> None:
    check_finished(result, place, course)
    if error := result["error"]:
        message = f"{error['type']}: {error['message']}"
        remedy = missing_module(error, course)
        raise Problem(place, f"{message}. {remedy}" if remedy else message, error["traceback"])


def check_run(example: Example, result: Result, course: Course, status: int = 0) -> None:
    """Raises for any fault but a wrong output. `status` is the exit status that is expected."""
    stopped_at = example.place_of(result["position"]["line"] if "position" in result else 1)
    if result["stop"] == "input" and (name := example.expects.answers_file):
        raise Problem(
            stopped_at, f"the example asks for more input than {name} holds. Add a line there."
        )
    start, expected, error = example.place_of(1), example.expects.error, result["error"]
    check_finished(result, stopped_at, course)
    if error and not (expected and _is_expected(error, expected)):
        remedy = f"The example expects {expected}." if expected else remedy_for(error, course)
        message = f"{summary_of(error)}. {remedy}"
        raise Problem(example.place_of(error["line"]), message, error["traceback"])
    if not error and not (expected == "SystemExit" and result["exit_code"]):
        if expected:
            raise Problem(start, f"{expected} was not raised. Fix the code or the expected error.")
        if result["exit_code"] != status:
            raise Problem(
                start,
                f"the example exited with status {result['exit_code']}, not {status}. "
                + fix_or_expect("SystemExit", course),
            )
    if "note_error" in result:
        index, cause = result["note_error"]
        note, place = example.notes()[index]
        if note.get("kind") == "setup":
            raise Problem(place, f"`@setup` raised {cause}. It runs before the program does.")
        what = "drawing" if "kind" in note else "note"
        raise Problem(place, f"the {what} raised {cause}. It can read only what its line can.")
    if (unused := result["unused_answers"]) and not example.expects.answers_file:
        answers = ", ".join(map(repr, example.expects.answers[-unused:]))
        place = example.lines[example.expects.start].place
        raise Problem(place, f"the example never asked for {answers}. Remove the unused input.")


def check_output(example: Example, result: Result) -> None:
    if not (mismatch := find_mismatch(example.expects, result)):
        return
    expected = comparable("\n".join(mismatch.expected.values()))
    written = [index for index, _ in dropwhile(lambda item: not item[1], mismatch.expected.items())]
    indexes = written[: first_difference(expected, mismatch.actual) + 1]
    raise Problem(
        example.lines[(indexes or [example.expects.output_start])[-1]].place,
        "the output is not the expected one. Fix the code, or run `kodizi check --update`."
        + " If it differs from run to run, end the heading with (varies) or (değişir)."
        * example.expects.may_vary,
        difference(expected, mismatch.actual, "expected", "printed"),
    )


def _is_expected(error: Error, expected: str) -> bool:
    name, _, message = expected.partition(":")
    is_named = name.rpartition(".")[2] in (error["type"], *error["bases"])
    return is_named and message.strip() in error["message"]
