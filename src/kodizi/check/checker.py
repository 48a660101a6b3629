"""Checks files and pages outside a site build: what pytest and `kodizi check` share."""

from pathlib import Path
from typing import NamedTuple

from kodizi.blocks.block import Block, FenceBlock
from kodizi.blocks.file import ProgramFile, file_block
from kodizi.blocks.plan import Plan
from kodizi.check.imports import deferred_imports
from kodizi.check.parity import check_parity
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.example import parse_example
from kodizi.run.jobs import make_program
from kodizi.run.pyodide import PyodideRunner


class Case(NamedTuple):
    place: Place
    block: Block | Problem


class Checker:
    def __init__(self, course: Course, parity: bool = True) -> None:
        self.course = course
        self.plan = Plan(course)
        self._pyodide = PyodideRunner(course) if parity else None
        traced = (b for b in self.plan.blocks() if isinstance(b, FenceBlock) and b.path)
        shown = [(block.path, block.runs_in_browser) for block in traced]
        self._build_only = {path for path, _ in shown} - {path for path, runs in shown if runs}

    def cases(self, path: Path) -> list[Case]:
        """One for a Python file; one for each executed block and inline value of a page."""
        name = self.course.name_of(path)
        if path.suffix.lower() != ".py":
            found = self.plan.read(path)
            if problem := self.plan.unreadable.get(name):
                return [Case(problem.place, problem)]
            return [Case(each.place, each.block) for each in found]
        try:
            block = file_block(self.course, path)
        except Problem as problem:
            return [Case(Place(name, 1), problem)]
        if isinstance(block, ProgramFile) and path in self._build_only:
            block.runs_in_browser = False
        return [Case(block.place, block)]

    def start(self, cases: list[Case]) -> None:
        """Lets the cases run side by side, ahead of `check`."""
        blocks = [case.block for case in cases if isinstance(case.block, Block)]
        self.plan.start(blocks)
        for block in blocks:
            if self._pyodide and block.runs_in_browser:
                self._pyodide.submit(block.cell)

    def check(self, case: Case) -> None:
        """Raises the case's Problem."""
        block = case.block
        built = self.plan.result(block)
        if self._pyodide and isinstance(block, Block) and block.runs_in_browser:
            check_parity(block, built, self._pyodide.submit(block.cell).result())
            if isinstance(block, FenceBlock | ProgramFile):
                self._check_imports(block, self._pyodide)

    def _check_imports(self, block: FenceBlock | ProgramFile, pyodide: PyodideRunner) -> None:
        folder = block.path.parent if block.path else self.course.code_dir
        for name, place in deferred_imports(self.course, block.example, folder).items():
            example = parse_example([f"import {name}"], [place])
            result = pyodide.submit(make_program(self.course, example, None, trace=False)).result()
            if error := result["error"]:
                raise Problem(
                    place,
                    f"students can reach this import, and it fails in the browser: "
                    f"{error['message']}. List its package under extra.kodizi.packages.",
                ).shown_at(block.place)

    def close(self) -> None:
        self.plan.runner.close()
        if self._pyodide:
            self._pyodide.close()
