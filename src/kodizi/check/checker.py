"""Checks files and pages outside a site build: what pytest and `kodizi check` share."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from markdown import Extension, Markdown

from kodizi.blocks.block import Block, FenceBlock
from kodizi.blocks.cell.notebook import cell_program
from kodizi.blocks.file import ProgramFile, file_block
from kodizi.check.imports import DeferredImports
from kodizi.check.parity import (
    NO_NETWORK,
    check_notebook_cell,
    check_parity,
    check_set_up,
    needs_network,
)
from kodizi.course.files import is_named_like_a_test
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course, course_from, load_course
from kodizi.document.example import parse_example, read_example
from kodizi.hosts.mkdocs.outline import Outline
from kodizi.markdown.extension import PageExtension
from kodizi.run.jobs import make_program
from kodizi.run.pyodide import PyodideRunner
from kodizi.site.build import Build, PageSource


class Case(NamedTuple):
    place: Place
    build: Build
    block: Block | Problem | None  # None stands for all of a page that is in none of its blocks


class Checker:
    def __init__(self, home: Path, parity: bool = True) -> None:
        """`home` is a course's mkdocs.yml, or a folder that belongs to no course."""
        self._outline: Outline | None = None
        self._scratch = TemporaryDirectory(prefix="kodizi-")
        if home.is_dir():
            self._builds = [Build(_loose_course(home), Path(self._scratch.name))]
        else:
            load_course(home)  # names the line of a fault in it
            self._outline = Outline(home)
            self._builds = [edition.build for edition in self._outline.editions]
        self.course = self._builds[0].course
        self._deferred_imports = DeferredImports(self.course)
        self._listed: set[Block | Problem | None] = set()  # what has a case of its own
        self._pyodides = {
            build: PyodideRunner(build.course, lambda b=build: b.publishing.code_files)  # type: ignore[misc]
            for build in self._builds
            if parity
        }

    @cached_property
    def files(self) -> Collection[Path]:
        """The programs, modules and pages that the site is made of."""
        code = {path for build in self._builds for path in build.publishing.code_files}
        pages = (self.course.root / name for build in self._builds for name in build.pages)
        return dict.fromkeys([*sorted(p for p in code if _is_example(p)), *pages])

    def cases(self, path: Path) -> list[Case]:
        """One for a Python file. One for a page, after one for each of its blocks and values."""
        name = self.course.name_of(path)
        if path.suffix.lower() == ".py":
            return [self._file_case(path)]
        if not any(name in build.pages for build in self._builds):
            self._builds[0].read([PageSource(path, is_draft=True)])
        cases = []
        for build in (build for build in self._builds if name in build.pages):
            readings = build.pages[name].readings.items()
            cases += [
                Case(s.place, build, r) for s, r in readings if isinstance(r, Block | Problem)
            ]
            cases.append(Case(Place(name, 1), build, None))
        self._listed.update(case.block for case in cases)
        return cases

    def start(self, cases: list[Case]) -> None:
        """Lets the cases run side by side, ahead of `check`."""
        for place, build, block in cases:
            if block is None:
                build.notebook(place.file)
            elif isinstance(block, Block):
                build.runs.start([block])
        for _, build, block in cases:
            if self._pyodides and isinstance(block, Block) and block.runs_in_browser:
                self._pyodides[build].submit(*(b.cell for b in build.runs.in_browser(block)))

    def check(self, case: Case) -> list[Problem]:
        try:
            if case.block is None:
                if problems := self._page_problems(case.build, case.place.file):
                    return problems
                self._check_notebook(case.build, case.place.file)
            else:
                self._check_block(case.build, case.block)
        except Problem as problem:
            return [problem]
        return []

    def close(self) -> None:
        for pyodide in self._pyodides.values():
            pyodide.close()
        (self._outline or self._builds[0]).close()
        self._scratch.cleanup()

    def _file_case(self, path: Path) -> Case:
        shipping = (build for build in self._builds if path in build.publishing.code_files)
        build = next(shipping, None)
        first, place = build or self._builds[0], Place(self.course.name_of(path), 1)
        try:
            block = file_block(self.course, path)
        except Problem as problem:
            return Case(place, first, problem)
        blocks = (block for page in first.pages.values() for block in page.blocks())
        shown = [each for each in blocks if isinstance(each, FenceBlock) and each.path == path]
        is_left_out = not build and path.is_relative_to(self.course.code_dir)
        if is_left_out or (shown and not any(each.runs_in_browser for each in shown)):
            block.runs_in_browser = False
        return Case(place, first, block)

    def _page_problems(self, build: Build, name: str) -> list[Problem]:
        """Converts the page as a build does."""
        outline = self._outline
        editions = [e for e in outline.editions if e.build is build] if outline else []
        if outline and name in editions[0].page_files:
            problems = outline.convert(editions[0], name)
            problems += outline.problems if name == next(iter(build.pages)) else []
        else:
            before = len(build.problems)
            build.finish_notebook(name)
            text = "\n".join(line.text for line in build.pages[name].document.body)
            extensions = {"toc": {}, **build.course.extensions}
            everything: list[str | Extension] = [*extensions, PageExtension(build, name, "page")]
            Markdown(extensions=everything, extension_configs=extensions).convert(text or "…")
            problems = build.problems[before:]
        told: set[str] = set()
        for reading in build.pages[name].readings.values():
            if isinstance(reading, Block | Problem) and reading in self._listed:
                try:
                    build.result(reading)
                except Problem as problem:
                    told.add(str(problem))
        return [problem for problem in problems if str(problem) not in told]

    def _check_block(self, build: Build, block: Block | Problem) -> None:
        built = build.result(block)
        if self._pyodides and isinstance(block, Block) and block.runs_in_browser:
            pyodide = self._pyodides[build]
            group = build.runs.in_browser(block)
            results = pyodide.submit(*(each.cell for each in group)).result()
            for each, result in zip(group, results, strict=False):
                if each is block:
                    check_parity(block, built, result, build.course.language)
                    break
                check_set_up(each, build.result(each), result, block)
            if isinstance(block, FenceBlock | ProgramFile):
                self._check_imports(block, pyodide)

    def _check_notebook(self, build: Build, name: str) -> None:
        notebook = build.notebooks.get(name)
        if self._pyodides and notebook and notebook.runnable:
            programs = (cell_program(cell, name) for cell in notebook.runnable)
            results = self._pyodides[build].submit(*programs, beside=notebook.files_beside)
            for cell, result in zip(notebook.runnable, results.result(), strict=False):
                check_notebook_cell(cell, result)

    def _check_imports(self, block: FenceBlock | ProgramFile, pyodide: PyodideRunner) -> None:
        folder = block.path.parent if block.path else self.course.code_dir
        for name, place in self._deferred_imports.of(block.example, folder).items():
            example = parse_example([f"import {name}"], [place])
            program = make_program(self.course, example, None, trace=False)
            [result] = pyodide.submit(program).result()
            if error := result["error"]:
                advice = (
                    f'{NO_NETWORK}, or give the block browser="off"'
                    if needs_network(error)
                    else f"{error['message']}. List its package under extra.kodizi.packages"
                )
                raise Problem(
                    place, f"students can reach this import, and it fails in the browser: {advice}."
                ).shown_at(block.place)


def _is_example(path: Path) -> bool:
    """A file that pytest takes for its own is left to it, unless it says what it prints."""
    if is_named_like_a_test(path):
        with suppress(Problem):
            return read_example(path, path.name).expects.is_declared
    return path.suffix.lower() == ".py"


def _loose_course(folder: Path) -> Course:
    """For files that belong to no course: their folder stands in for the code folder."""
    course = course_from({"theme": "kodizi"}, folder)
    return course if course.code_dir.is_dir() else replace(course, code_dir=folder)
