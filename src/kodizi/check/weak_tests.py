"""Advice for `kodizi check`: the small changes to an answer that its tests let pass."""

from collections.abc import Iterator

from kodizi.check.checker import Case
from kodizi.course.problems import Problem
from kodizi.exercises.block import ExerciseBlock
from kodizi.run.runner import Results
from kodizi.runtime.exercises.spec import items_of
from kodizi.runtime.protocol import Call

SHARE_OF_LIMIT = 0.4  # of a run's seconds, for trying changes


def weak_tests(cases: list[Case]) -> list[str]:
    """The runs are jobs like any other: side by side, and cached."""
    started = [
        (block, results)
        for case in cases
        if isinstance(block := case.block, ExerciseBlock) and (results := _start(block, case))
    ]
    return list(dict.fromkeys(line for each in started for line in _advice(*each)))


def _start(block: ExerciseBlock, case: Case) -> Results | None:
    try:
        suite = case.build.result(block)["value"].get("suite")
    except Problem:  # the check itself reports that
        return None
    if suite is None:
        return None
    [(_, answer)] = items_of(block.spec, "answer", "parsons")
    wrong = "\n".join(item["code"] for _, item in items_of(block.spec, "distractor"))
    cell: Call = {
        "kind": "call",
        "function": "kodizi.runtime.exercises.changes:unnoticed_changes",
        "arguments": {
            "answer": answer["code"],
            "distractors": list(filter(None, map(str.strip, wrong.split("\n")))),
            "suite": {**suite, "mistakes": []},
            "seconds": block.course.limits["seconds"] * SHARE_OF_LIMIT,
        },
    }
    return case.build.runs.runner.submit([cell])


def _advice(block: ExerciseBlock, results: Results) -> Iterator[str]:
    [result] = results.result()
    if "value" not in result:
        cause = result["error"]["type"] if result["error"] else result["stop"]
        yield f"{block.place}: not judged, since a changed answer ended the run ({cause})."
        return
    for line, description in result["value"]["unnoticed"]:
        place = block.answer_place(line)
        yield f"{place}: the tests of '{block.id}' still pass with {description}."
    if untried := result["value"]["untried"]:
        yield f"{block.place}: {untried} more changes were not tried; the tests take too long."
