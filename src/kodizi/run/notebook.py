"""Runs a notebook as one job, so that it is isolated, limited and cached like any example."""

from typing import NamedTuple

from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.notebook import Json, Notebook, NotebookCell
from kodizi.run.runner import Runner
from kodizi.run.verdict import check_succeeded
from kodizi.runtime.protocol import Cell, Result

MAY_FAIL = "raises-exception"


class Executed(NamedTuple):
    outputs: dict[int, list[Json]]  # by cell number
    files: list[str]  # the course's files that it read, modules included
    uses_kit: bool


class NotebookRun:
    def __init__(self, notebook: Notebook, name: str, course: Course, runner: Runner) -> None:
        self._name, self._course, self._runner = name, course, runner
        self._cells = notebook.code_cells
        self._results = None
        if notebook.is_python and self._cells:
            calls = [_call("run_cell", source=cell.source) for cell in self._cells]
            folder = name.rpartition("/")[0] or "."
            self._job = [_call("start", folder=folder), *calls, _call("needs")]
            self._results = runner.submit(self._job)

    def result(self) -> Executed:
        """Raises the Problem of the first cell that fails. Another language keeps its outputs."""
        if self._results is None:
            saved = {cell.number: cell.saved.get("outputs", []) for cell in self._cells}
            return Executed(saved, [], uses_kit=False)
        started, *results = self._results.result()
        check_succeeded(started, Place(self._name, 1), self._course)
        outputs = {
            c.number: self._outputs(c, r) for c, r in zip(self._cells, results, strict=False)
        }
        _apply_updates(outputs)
        return Executed(outputs, self._runner.files(self._job).read, results[-1]["value"]["kit"])

    def _outputs(self, cell: NotebookCell, result: Result) -> list[Json]:
        first_line = cell.source.strip().partition("\n")[0]
        which = f"cell {cell.number} (`{first_line}`)"
        try:
            check_succeeded(result, cell.place, self._course)
        except Problem as problem:
            cause = problem.message
            if result["stop"] == "input":
                cause = "input() has nobody to answer it in a build. Assign the value instead."
            raise Problem(cell.place, f"{which}: {cause}", problem.detail) from None
        outputs: list[Json] = result["value"]["outputs"]
        if (error := result["value"]["error"]) and MAY_FAIL not in cell.tags:
            raise Problem(
                cell.place,
                f"{which} raised {error}. Fix it or, if it is the lesson, tag the cell {MAY_FAIL}.",
                "\n".join(line for output in outputs for line in output.get("traceback", [])),
            )
        return outputs


def _apply_updates(outputs: dict[int, list[Json]]) -> None:
    """Each display that has an id ends up as the last that was shown under that id."""
    latest = {o["id"]: o["data"] for each in outputs.values() for o in each if "id" in o}
    for number, each in outputs.items():
        outputs[number] = [
            {"output_type": "display_data", "data": latest[o["id"]], "metadata": o["metadata"]}
            if "id" in o
            else o
            for o in each
            if not o.get("is_update")
        ]


def _call(function: str, **arguments: str) -> Cell:
    name = f"kodizi.run.notebook_shell:{function}"
    return {"kind": "call", "function": name, "arguments": dict(arguments)}
