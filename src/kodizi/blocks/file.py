"""A Python file that is checked on its own: a program by its output, a module by its doctests."""

from pathlib import Path

from kodizi.blocks.block import Block
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.example import Example, read_example
from kodizi.document.expectations import headings_in
from kodizi.run.jobs import make_program
from kodizi.run.verdict import check_output, check_run, check_succeeded
from kodizi.runtime.protocol import Result


class ProgramFile(Block):
    def __init__(self, course: Course, path: Path, example: Example) -> None:
        self.course, self.path, self.example = course, path, example
        self.place = Place(course.name_of(path), 1)
        self.cell = make_program(course, example, path, trace=True)
        self.runs_in_browser = True

    def check(self, result: Result) -> None:
        check_run(self.example, result, self.course)
        if not self.example.expects.is_declared:
            headings = headings_in(self.course.language)
            raise Problem(
                self.example.listing_places[-1],
                f"this program has no expected output. End it with `{headings.output}` and its "
                f"output (`kodizi check --update` writes both), or with `{headings.varies}`.",
            )
        check_output(self.example, result)


class ModuleFile(Block):
    def __init__(self, course: Course, path: Path) -> None:
        self.course = course
        self.place = Place(course.name_of(path), 1)
        top = course.code_dir if path.is_relative_to(course.code_dir) else path.parent
        if any("." in part for part in path.relative_to(top).with_suffix("").parts):
            cause = "this file only defines names, but Python cannot import it"
            raise Problem(self.place, f"{cause}. Leave no dot in its path but that of .py.")
        name = ".".join(path.relative_to(top).with_suffix("").parts).removesuffix(".__init__")
        self.cell = {
            "kind": "call",
            "function": "kodizi.runtime.doctests:failures",
            "arguments": {"name": name, "folder": course.name_of(path.parent)},
        }

    def check(self, result: Result) -> None:
        check_succeeded(result, self.place, self.course)
        if failures := result.get("value"):
            place = Place(self.place.file, failures[0][0])
            reports = "\n".join(report for _, report in failures)
            raise Problem(place, "a doctest fails. Fix the code or the doctest.", reports)


def file_block(course: Course, path: Path) -> ProgramFile | ModuleFile:
    example = read_example(path, course.name_of(path))
    return ModuleFile(course, path) if example.is_module else ProgramFile(course, path, example)
