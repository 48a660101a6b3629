"""An exercise: its code runs through the real grader before the page can be published."""

import json
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from kodizi.blocks.block import ContainerBlock, FenceBlock, Passage
from kodizi.blocks.value import ValueBlock
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.nodes import Container, Prose, walk
from kodizi.document.options import read_options, split_header
from kodizi.exercises.html import ExerciseHtml
from kodizi.exercises.packages import require_packages
from kodizi.exercises.parts import Part
from kodizi.exercises.reading import CHOICES, read_exercise
from kodizi.render.page import Page
from kodizi.run.fingerprints import digest
from kodizi.run.jobs import job_settings, make_program
from kodizi.run.verdict import check_output, check_run, check_succeeded
from kodizi.runtime.exercises.spec import Item, Prepared, Spec, items_of
from kodizi.runtime.exercises.suite import uses_pytest
from kodizi.runtime.protocol import Result

MOST_TRACE_STEPS = 1000  # the trace of a prediction travels inside its page
MOST_PARSONS_LINES = 30
FED = ("answer", "parsons", "tests", "secret")  # the parts that may list a program's input


class Code(FenceBlock):
    """The fence of a part. It is read like any other, and its exercise runs it."""

    OPTIONS = {"file"}  # noqa: RUF012 (a ClassVar in the base)

    def prepare(self) -> None:
        if not self.example.listing.strip():
            raise Problem(self.place, 'this fence is empty. Write code in it, or add file="…".')

    def check(self, result: Result) -> None:
        check_run(self.example, result, self.course)
        check_output(self.example, result)


class ExerciseBlock(ContainerBlock):
    NAME = "exercise"

    def __init__(self, course: Course, container: Container, session: str) -> None:
        self.course, self.place = course, container.place
        self.exercise = exercise = read_exercise(container)
        self.id, self.saved_as = exercise.id, f"id:{exercise.id}"
        self.id_place = exercise.options.places["id"]
        self.content = [node for part in exercise.parts for node in part.nodes]
        self._places: dict[int, Place] = {}
        self._codes = codes = [_code(course, part) for part in exercise.parts]
        self.paths = [code.path if code else None for code in codes]  # of each part's `file=`
        self.spec: Spec = {
            "kind": exercise.kind,
            "items": list(map(self._item, exercise.parts, codes)),
            "values": self._values(),
            "tolerance": exercise.options.get("tolerance", ""),
            "select": exercise.select,
            "dealt": exercise.is_dealt,
            "folder": course.name_of(course.code_dir) if course.code_dir.is_dir() else ".",
        }
        self._predicted: Code | None = None
        for number, _ in exercise.numbered("output", "trace"):
            self._predicted = code = codes[number]
            assert code
            is_traced = exercise.kind == "trace"
            self.spec["program"] = make_program(course, code.example, code.path, is_traced)
        for number, part in exercise.numbered("parsons"):
            _check_parsons(self.spec["items"][number]["code"], part.place)
        if exercise.kind in ("number", "choice", "open") and not exercise.numbered("setup"):
            self.session = session
        self.runs_in_browser = exercise.is_dealt or exercise.kind in ("code", "parsons")
        self.cell = {
            "kind": "call",
            "function": "kodizi.runtime.exercises.prepare:prepare",
            "arguments": {"spec": self.spec, "job": job_settings(course) | {"seed": 0}},
        }

    def check(self, result: Result) -> None:
        check_succeeded(result, self.place, self.course)
        if fault := result["value"].get("fault"):
            line, message, detail = fault
            raise Problem(self._places.get(line, self.place), message, detail)
        for _, part in self.exercise.numbered("tests"):
            require_packages(self.course, result["value"]["suite"], part.place)
        if not self._predicted:
            return
        run: Result = result["value"]["run"]
        self._predicted.check(run)
        if run["error"]:
            raise Problem(self._predicted.place, "a predicted program cannot raise. Use choices.")
        if "trace" in run and len(run["trace"]["steps"]) > MOST_TRACE_STEPS:
            raise Problem(
                self._predicted.place,
                f"this program takes over {MOST_TRACE_STEPS:,} steps. Predict in a shorter one.",
            )

    def compose(self, result: Result, page: Page) -> Iterator[Markup | Passage]:
        prepared: Prepared = result["value"]
        version, language = self.version(prepared), self.course.language
        return ExerciseHtml(self.exercise, self.spec, prepared, version, language).element()

    def version(self, prepared: Prepared) -> str:
        """Changes when a saved answer may have lost its meaning, and not with the prose."""
        shown = ("starter", "parsons", "distractor", "output", "trace")
        items = self.spec["items"]
        basis: list[Any] = [
            self.spec["kind"],
            self.spec["select"] == "all",
            [item["code"] for item in items if item["word"] in shown],
            [" ".join(part.text.split()) for _, part in self.exercise.numbered(*CHOICES)],
        ]
        if self.spec["dealt"]:
            basis.append([item["code"] for item in items if item["word"] == "setup"])
        fields = range(len(prepared["deal"]["fields"]))
        basis.append([prepared["deal"]["values"][f"@answer {number}"] for number in fields])
        basis += [prepared["deal"]["right"], prepared.get("cases", [])]
        return digest(json.dumps(basis).encode())[:16]

    @property
    def needs_pytest(self) -> bool:
        tests = items_of(self.spec, "tests")
        return bool(tests) and uses_pytest(
            *(i["code"] for _, i in tests + items_of(self.spec, "setup"))
        )

    def answer_place(self, line: int) -> Place:
        [(number, _)] = self.exercise.numbered("answer", "parsons")
        code = self._codes[number]
        assert code
        return code.example.place_of(line)

    def _item(self, part: Part, code: Code | None) -> Item:
        in_page = code.example.listing_places if code and not code.path else []
        return {
            "word": part.word,
            "argument": part.argument,
            "line": self._line(part.place),
            "code": code.example.listing if code else "",
            "lines": list(map(self._line, in_page)),
            "input": code.example.expects.answers if code else [],
        }

    def _values(self) -> dict[str, int]:
        values: dict[str, int] = {}
        for node in walk(self.content):
            for value in node.values if isinstance(node, Prose) else ():
                values.setdefault(ValueBlock(self.course, value, "").field, self._line(value.place))
        return values

    def _line(self, place: Place) -> int:
        """The runtime names a place by a number: its line, unless a snippet has that line too."""
        line = place.line
        while self._places.setdefault(line, place) != place:
            line += 1
        return line


def _code(course: Course, part: Part) -> Code | None:
    if not (fence := part.fence):
        return None
    options = read_options(split_header(fence.header)[1], fence.place)
    if "exec" in options:
        raise Problem(options.place, f'@{part.word} runs this code itself. Remove exec="on".')
    code = Code(course, fence, options)
    is_fed = part.word in FED and not code.example.expects.is_declared
    if part.word not in ("output", "trace") and not is_fed:
        code.refuse_expectations(f"@{part.word}")
    return code


def _check_parsons(code: str, place: Place) -> None:
    lines = [line for line in code.split("\n") if line.strip()]
    if not 2 <= len(lines) <= MOST_PARSONS_LINES:
        raise Problem(place, f"this has {len(lines)} lines. Give it 2 to {MOST_PARSONS_LINES}.")
    if any(
        (len(line) - len(line.lstrip(" "))) % 4 or line.lstrip(" ")[0] == "\t" for line in lines
    ):
        raise Problem(place, "students indent by four spaces at a time. Indent this code so too.")
