"""Decides whether a run did what its example says."""

import re
from difflib import unified_diff
from itertools import islice
from unicodedata import normalize

from kodizi.course.problems import Place, Problem
from kodizi.document.example import Example
from kodizi.runtime.protocol import Error, Limits, Result, Stop, printed

MOST_DIFF_LINES = 60
RAISE_IT = "or raise extra.kodizi.limits.{} in mkdocs.yml."
STOPS: dict[Stop, str] = {
    "input": "the example asks for more input than it declares. "
    "List the answers at its end, one a comment line, under `# Girdi:` or `# Input:`.",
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


def comparable(text: str) -> list[str]:
    """A carriage return ends a line too, since a comment cannot hold one."""
    lines = [line.rstrip() for line in re.split(r"\r\n?|\n", normalize("NFC", text))]
    while lines and not lines[-1]:
        lines.pop()
    return lines


def check_finished(result: Result, place: Place, limits: Limits) -> None:
    """Raises unless the run came to its end, with an exception or without."""
    if stop := result["stop"]:
        raise Problem(place, STOPS[stop].format(status=result["exit_code"], **limits))


def check_succeeded(result: Result, place: Place, limits: Limits) -> None:
    check_finished(result, place, limits)
    if error := result["error"]:
        raise Problem(place, f"{error['type']}: {error['message']}", error["traceback"])


def check_run(example: Example, result: Result, limits: Limits, status: int = 0) -> None:
    """Raises for any fault but a wrong output. `status` is the exit status that is expected."""
    start, expected, error = example.place_of(1), example.expects.error, result["error"]
    check_finished(result, start, limits)
    if error and not (expected and _is_expected(error, expected)):
        remedy = (
            f"The example expects {expected}."
            if expected
            else f"Fix it or, if it is the lesson, add `# Beklenen hata: {error['type']}`."
        )
        summary = f"{error['type']}: {error['message']}".partition("\n")[0].rstrip(". ")
        raise Problem(example.place_of(error["line"]), f"{summary}. {remedy}", error["traceback"])
    if not error and not (expected == "SystemExit" and result["exit_code"]):
        if expected:
            raise Problem(start, f"{expected} was not raised. Fix the code or the expected error.")
        if result["exit_code"] != status:
            raise Problem(
                start,
                f"the example exited with status {result['exit_code']}, not {status}. "
                "Fix it or, if it is the lesson, add `# Beklenen hata: SystemExit`.",
            )
    if "note_error" in result:
        line, cause = result["note_error"]
        place = next(place for note, place in example.notes() if note["line"] == line)
        raise Problem(place, f"the note raised {cause}. It can read only what its line can.")
    if unused := result["unused_answers"]:
        answers = ", ".join(map(repr, example.expects.answers[-unused:]))
        place = example.places[example.expects.start]
        raise Problem(place, f"the example never asked for {answers}. Remove the unused input.")


def check_output(example: Example, result: Result) -> None:
    if example.expects.output is None:
        return
    expected, actual = comparable("\n".join(example.expects.output)), comparable(printed(result))
    if expected != actual:
        first = next((i for i, line in enumerate(expected) if [line] != actual[i : i + 1]), None)
        index = example.expects.output_start + (len(expected) if first is None else first + 1)
        raise Problem(
            example.places[index],
            "the output is not the expected one. Fix the code, or run `kodizi check --update`.",
            difference(expected, actual, "expected", "printed"),
        )


def difference(old: list[str], new: list[str], old_name: str, new_name: str) -> str:
    # Comparing is quadratic at worst, so it starts near the first difference and is cut short.
    same = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), None)
    start = max((min(len(old), len(new)) if same is None else same) - 3, 0)
    shown = slice(start, start + 10 * MOST_DIFF_LINES)
    lines = unified_diff(old[shown], new[shown], old_name, new_name, lineterm="")
    return "\n".join(islice((line[:500] for line in lines if line[:2] != "@@"), MOST_DIFF_LINES))


def _is_expected(error: Error, expected: str) -> bool:
    name, _, message = expected.partition(":")
    is_named = name.rpartition(".")[2] in (error["type"], *error["bases"])
    return is_named and message.strip() in error["message"]
