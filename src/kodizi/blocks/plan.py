"""All the blocks of a course: which run together, and how each one turned out."""

from pathlib import Path
from typing import NamedTuple

from kodizi.blocks.block import Block
from kodizi.blocks.reading import Found, find_blocks
from kodizi.course.files import read_text
from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.document.page import places_of
from kodizi.document.snippets import Snippets
from kodizi.run.runner import Results, Runner
from kodizi.runtime.protocol import Result


class ReadPage(NamedTuple):
    written: list[str]
    lines: list[str]  # with snippets included
    found: list[Found]


class Plan:
    """Belongs to one build or check."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.runner = Runner(course)
        self.pages: dict[str, ReadPage] = {}
        self.unreadable: dict[str, Problem] = {}
        self._runs: dict[Block, tuple[Results, list[Block]]] = {}
        self._owners: dict[str, Block] | None = None
        self.snippets = Snippets(course)
        for path in course.pages():
            self.read(path)

    def read(self, path: Path) -> list[Found]:
        """The blocks of a page as it is saved."""
        name = self.course.name_of(path)
        if name not in self.pages:
            written: list[str] = []
            try:
                written = read_text(path, name).split("\n")
                self.convert(name, written, self.snippets.expand(written, name))
            except Problem as problem:
                self.unreadable[name] = problem
                self.pages[name] = ReadPage(written, [], [])
        return self.pages[name].found

    def convert(self, name: str, written: list[str], lines: list[str]) -> list[Found]:
        """The blocks of a page as it reaches Markdown, perhaps changed by other plugins."""
        known = self.pages.get(name)
        if known is None or known.lines != lines:
            found = find_blocks(self.course, lines, places_of(lines, written, name))
            known = self.pages[name] = ReadPage(written, lines, found)
            self._owners = None
        return known.found

    def blocks(self) -> list[Block]:
        found = (each.block for page in self.pages.values() for each in page.found)
        return [block for block in found if isinstance(block, Block)]

    def start(self, blocks: list[Block]) -> None:
        for block in blocks:
            if block not in self._runs:
                group = (
                    [b for b in self.blocks() if b.session == block.session]
                    if block.session
                    else []
                )
                group = group if block in group else [block]
                results = self.runner.submit([member.cell for member in group])
                self._runs |= dict.fromkeys(group, (results, group))

    def unfinished(self, page: str) -> list[Results]:
        """The runs that converting the page now would have to wait for."""
        found = self.pages[page].found if page in self.pages else []
        runs = (self._runs.get(each.block) for each in found if isinstance(each.block, Block))
        return [run[0] for run in runs if run and not run[0].done()]

    def unchecked_result(self, block: Block) -> Result | None:
        """None if an earlier block of its session stopped the run."""
        self.start([block])
        results, group = self._runs[block]
        position = group.index(block)
        return results.result()[position] if position < len(results.result()) else None

    def result(self, block: Block | Problem) -> Result:
        """Raises the block's Problem. If its session failed earlier, that one is raised."""
        if isinstance(block, Problem):
            raise block
        self._check_id(block)
        result = self.unchecked_result(block)
        if result is None or (result["error"] and block.session):
            results, group = self._runs[block]
            for earlier, its_result in zip(group, results.result(), strict=False):
                if earlier is block:
                    break
                if its_result["stop"] or (its_result["error"] and earlier.cell["kind"] != "value"):
                    _check(earlier, its_result)
        assert result is not None
        _check(block, result)
        return result

    def problems(self) -> list[Problem]:
        self.start(self.blocks())
        problems = list(self.unreadable.values())
        for page in self.pages.values():
            for found in page.found:
                try:
                    self.result(found.block)
                except Problem as problem:
                    problems.append(problem)
        return problems

    def _check_id(self, block: Block) -> None:
        if block.id:
            if self._owners is None:
                self._owners = {each.id: each for each in reversed(self.blocks())}
            owner = self._owners.setdefault(block.id, block)
            if owner is not block:
                raise Problem(
                    block.place,
                    f"the id '{block.id}' is already used at {owner.place}. "
                    "Students' saved work belongs to an id, so give this block another.",
                )


def _check(block: Block, result: Result) -> None:
    try:
        block.check(result)
    except Problem as problem:
        raise problem.shown_at(block.place) from None
