"""Runs the blocks of a course: which share a process, and how each one turned out."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from kodizi.blocks.block import Block, FenceBlock
from kodizi.blocks.session import Step, numbered_keys
from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.run.advice import with_byte_order_mark
from kodizi.run.runner import Results, RunFiles, Runner
from kodizi.runtime.protocol import Result
from kodizi.site.page import CoursePage


class Run(NamedTuple):
    blocks: list[Block]
    results: Results


class Runs:
    def __init__(self, course: Course, pages: Mapping[str, CoursePage]) -> None:
        self.runner = Runner(course)
        self._course, self._pages = course, pages
        self._runs: dict[Block, Run] = {}
        self._files: dict[Results, RunFiles] = {}
        self._sessions: dict[Block, list[Block]] = {}
        self._owners: dict[str, Block] = {}

    def arrange(self) -> None:
        """Follows the pages as they are now. A draft sees what is published, not the reverse."""
        self._sessions, self._owners = {}, {}
        for has_drafts in (False, True):
            members: dict[str, list[Block]] = {}
            pages: dict[Block, CoursePage] = {}
            for page in sorted(self._pages.values(), key=lambda page: page.is_draft):
                for block in page.blocks() if has_drafts or not page.is_draft else ():
                    self._owners.setdefault(block.id, block)
                    if block.session:
                        members.setdefault(block.session, []).append(block)
                        self._sessions.setdefault(block, members[block.session])
                        pages[block] = page
            for group in members.values():
                self._connect(group, pages)
        self._runs = {block: run for block, run in self._runs.items() if not block.session}

    def _connect(self, group: list[Block], pages: Mapping[Block, CoursePage]) -> None:
        """Tells each block that students can run what its page has to run ahead of it."""
        fences = _fences(group)
        live = [block for block in fences if block.runs_in_browser]
        for block, key in zip(live, numbered_keys(block.key for block in live), strict=True):
            if self._sessions[block] is group:
                block.saved_as = key
        steps: list[Step] = [block.step for block in fences] if live else []
        told: dict[CoursePage, int] = {}
        for position, block in enumerate(fences):
            if block.runs_in_browser and self._sessions[block] is group:
                block.membership = {
                    "name": block.session,
                    "position": position,
                    "mayFail": steps[position]["mayFail"],
                    "before": steps[told.get(pages[block], 0) : position],
                }
                told[pages[block]] = position + 1

    def in_browser(self, block: Block) -> list[Block]:
        """What the browser runs of the block's session, down to the last that students can run."""
        if not (isinstance(block, FenceBlock) and block.membership):
            return [block]
        fences = _fences(self._sessions[block])
        return [*fences[: max(i for i, each in enumerate(fences) if each.runs_in_browser) + 1]]

    def start(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if block not in self._runs:
                group = self._sessions.get(block, [block])
                run = Run(group, self.runner.submit([member.cell for member in group]))
                self._runs |= {
                    each: run for each in group if self._sessions.get(each, group) is group
                }

    def unchecked_result(self, block: Block) -> Result | None:
        """None if an earlier block of its session stopped the run."""
        self.start([block])
        group, results = self._runs[block]
        position = group.index(block)
        return results.result()[position] if position < len(results.result()) else None

    def files(self, block: Block) -> RunFiles:
        """Those of its whole session."""
        self.start([block])
        group, results = self._runs[block]
        if results not in self._files:
            self._files[results] = self.runner.files([member.cell for member in group])
        return self._files[results]

    def result(self, block: Block) -> Result:
        """Raises the block's Problem. If its session failed earlier, that one is raised."""
        if block.id and (owner := self._owners.setdefault(block.id, block)) is not block:
            raise Problem(
                block.place,
                f"the id '{block.id}' is already used at {owner.place}. "
                "Students' saved work belongs to an id, so give this block another.",
            )
        result = self.unchecked_result(block)
        if result is None or (result["error"] and block.session):
            group, results = self._runs[block]
            for earlier, its_result in zip(group, results.result(), strict=False):
                if earlier is block:
                    break
                if its_result["stop"] or (its_result["error"] and earlier.cell["kind"] != "value"):
                    self._check(earlier, its_result)
        assert result is not None
        self._check(block, result)
        return result

    def _check(self, block: Block, result: Result) -> None:
        try:
            block.check(result)
        except Problem as problem:
            advised = with_byte_order_mark(problem, result, self.files(block).read, self._course)
            raise advised.shown_at(block.place) from None


def _fences(group: list[Block]) -> list[FenceBlock]:
    """Only these reach the browser: an exercise's cell holds its answers."""
    return [block for block in group if isinstance(block, FenceBlock)]
