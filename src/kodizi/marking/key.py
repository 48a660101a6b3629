"""A homework page's exercises, with all that marking them needs."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from kodizi.course.modules import module_files
from kodizi.course.problems import Place, Problem
from kodizi.document.nodes import Prose, walk
from kodizi.exercises.homework import HomeworkBlock
from kodizi.exercises.homework_html import Public
from kodizi.runtime.exercises.dependence import imports_in
from kodizi.runtime.exercises.spec import Deal, Prepared, items_of
from kodizi.site.build import Build
from kodizi.site.uses import Uses


@dataclass(frozen=True, eq=False)
class Question:
    block: HomeworkBlock
    prepared: Prepared
    published: tuple[Path, ...]  # the files that a student's page has
    tested_with: tuple[Path, ...]  # and those that the secret tests add
    answered_with: tuple[Path, ...]  # and those that the answer adds

    @property
    def id(self) -> str:
        return self.block.id

    @property
    def title(self) -> str:
        return self.block.exercise.title

    @property
    def suite(self) -> Any:
        return self.prepared.get("suite")

    @cached_property
    def public(self) -> Public:
        return self.block.public(self.prepared)

    @cached_property
    def version(self) -> str:
        return self.block.version(self.prepared)

    @property
    def imports(self) -> set[str]:
        """What the answer and the tests import from outside the course."""
        items = items_of(self.block.spec, "answer", "parsons", "tests", "secret")
        with warnings.catch_warnings(action="ignore"):
            names = {name for _, item in items for name in imports_in(ast.parse(item["code"]))}
        return {name for name in names if module_files(name, [self.block.course.code_dir]) is None}

    def name_of_test(self, test: str) -> str:
        """A function's name, or a statement and which of its runs it was."""
        source, _, name = test.partition(":")
        if not (statement := re.fullmatch(r"(\d+)#(\d+)", name)):
            return name
        line: str = self.suite["sources"][int(source)]["code"].split("\n")[int(statement[1]) - 1]
        is_repeated = (
            sum(t.startswith(f"{source}:{statement[1]}#") for t in self.suite["tests"]) > 1
        )
        return line.strip() + f"  # {statement[2]}" * is_repeated

    def text_of(self, part_number: int, deal: Deal | None = None) -> str:
        """A part's Markdown, with its inline values. Without a deal, those that vary are dots."""
        part, is_dealt = self.block.exercise.parts[part_number], self.block.exercise.is_dealt
        values = {} if is_dealt and not deal else (deal or self.prepared["deal"])["values"]
        text = part.text
        for node in walk(part.nodes):
            for value in node.values if isinstance(node, Prose) else ():
                text = text.replace(value.written, values.get(value.field, "…"))
        return text.strip()


def read_questions(build: Build, name: str) -> list[Question]:
    page = build.pages[name]
    for problem in (build.unreadable.get(name), *page.readings.values(), *page.problems):
        if isinstance(problem, Problem):
            raise problem
    blocks = [block for block in page.blocks() if isinstance(block, HomeworkBlock)]
    if not blocks:
        raise Problem(
            Place(name, 1),
            "this page has no homework. It needs exercises, and `homework: true` at its top.",
        )
    build.runs.start(blocks)
    return [_question(build, block) for block in blocks]


def _question(build: Build, block: HomeworkBlock) -> Question:
    prepared, course = build.result(block)["value"], build.course
    published = {*build.publishing.code_files}
    read = {course.root / name for name in build.runs.files(block).read}
    read = {path for path in read if path.is_relative_to(course.code_dir)}
    uses = Uses(course, read)
    for _, item in items_of(block.spec, "setup", "tests", "secret"):
        uses.add_code(item["code"], course.code_dir)
    tested = published | uses.named | {path for path in read if path.suffix != ".py"}
    files = (tuple(sorted(each)) for each in (published, tested, tested | read))
    return Question(block, prepared, *files)
