"""Which of a course's own files its site holds."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from kodizi.blocks.block import Block, FenceBlock
from kodizi.course.privacy import HIDDEN, OUTSIDE, Privacy
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.document import Document, read_page
from kodizi.document.nodes import Container, Fence, walk
from kodizi.document.snippets import with_optional_snippets
from kodizi.exercises.homework import HomeworkBlock
from kodizi.site.page import CoursePage
from kodizi.site.runs import Runs
from kodizi.site.uses import Uses, link_targets
from kodizi.site.withheld import Withheld

FOR_A_DRAFT = "used only by a page that is not published"


class Publishing:
    def __init__(self, course: Course, pages: Mapping[str, CoursePage], runs: Runs) -> None:
        self.privacy = Privacy(course)
        self.excluded: set[Path] = set()  # by the host's own settings
        self._course, self._pages, self._runs = course, pages, runs
        self._linked: dict[tuple[str, str], Path | None] = {}  # by page and address

    def reason(self, path: Path) -> str:
        """Why the file is left out; empty if it is published. Ask once the pages are known."""
        if path in self.excluded:
            return self.privacy.reason(path) or "excluded in mkdocs.yml"
        reason = self.privacy.reason(path) or self._withheld.reasons.get(path)
        return reason or self._unused.get(path, "")

    @cached_property
    def code_files(self) -> list[Path]:
        return [path for path in self.own_files(self._course.code_dir) if not self.reason(path)]

    def own_files(self, folder: Path) -> list[Path]:
        """Published or not. A private folder stands for all that it holds."""
        return [path for path in self._found if path.is_relative_to(folder)]

    def check_block(self, block: Block) -> None:
        """A block that only the build runs may read a private file: only its output is shown."""
        if isinstance(block, HomeworkBlock) and block.id in self._withheld.problems:
            raise self._withheld.problems[block.id]
        if isinstance(block, FenceBlock) and block.path:
            self._refuse_private([block.path], block.place, "this example")
        if block.runs_in_browser:
            read = (self._course.root / name for name in self._runs.files(block).read)
            needed = [path for path in read if path.is_relative_to(self._course.code_dir)]
            self.require(needed, block.place, "this example")

    def require(self, paths: list[Path], place: Place, what: str) -> None:
        """Raises unless students may have these files."""
        self._refuse_private(paths, place, what)
        for path in paths:
            if reason := self._withheld.reasons.get(path):
                name = self._course.name_of(path)
                message = f"{what} needs {name}, which is {reason}. Keep the key apart from it."
                raise Problem(place, message)

    def _refuse_private(self, paths: list[Path], place: Place, what: str) -> None:
        for path in paths:
            if reason := self.privacy.reason(path):
                raise self.privacy.refusal(place, what, path, reason)

    def link_problems(self, document: Document) -> Iterator[Problem]:
        page = str(self._course.root / document.name)
        for link in document.links:
            if (page, link.target) not in self._linked:
                # Unlike pathlib, this takes any text.
                found = map(Path, filter(os.path.isfile, link_targets(page, link.target)))
                own = (path for path in found if path.is_relative_to(self._course.docs_dir))
                self._linked[page, link.target] = next(own, None)
            path = self._linked[page, link.target]
            if path and (reason := self.privacy.reason(path)) not in ("", HIDDEN):
                yield self.privacy.refusal(link.place, "this link", path, reason)

    @cached_property
    def _withheld(self) -> Withheld:
        files = (path for path in self._found if path.is_file() and not self._course.is_page(path))
        return Withheld(self._course, self._pages, self._runs, self.privacy, files)

    @cached_property
    def _found(self) -> dict[Path, str]:
        folders = (self._course.code_dir, self._course.docs_dir)
        return {path: why for each in folders for path, why in self.privacy.files_in(each).items()}

    @cached_property
    def _unused(self) -> dict[Path, str]:
        """The files that only a page outside the site uses, and those that nothing uses in a
        folder that is linked in from outside."""
        course = self._course
        files = [p for p, why in self._found.items() if not why and not course.is_page(p)]
        unused = dict.fromkeys(filter(self.privacy.is_behind_a_link, files), f"behind {OUTSIDE}")
        drafts = self._uses_of_drafts(files).mentions
        unused |= dict.fromkeys(drafts, FOR_A_DRAFT)
        if not unused:
            return unused
        site = self._uses_of_the_site(files).mentions
        kept = {path for path, mention in site.items() if mention >= drafts.get(path, mention)}
        if unused.keys() - kept:
            blocks = [block for page in self._pages.values() for block in page.blocks()]
            self._runs.start(blocks)
            kept |= {course.root / name for b in blocks for name in self._runs.files(b).read}
        return {p: why for p, why in unused.items() if not (p in kept or self.privacy.is_chosen(p))}

    def _uses_of_drafts(self, files: list[Path]) -> Uses:
        course, uses = with_optional_snippets(self._course), Uses(self._course, files)
        hidden = (path for path in course.docs_dir.rglob("*") if course.is_page(path))
        for path in dict.fromkeys([*course.page_files(), *filter(Path.is_file, hidden)]):
            if course.name_of(path) in self._pages:
                continue
            try:
                document = read_page(path, course)
                code = (n.written for n in walk(document.nodes) if isinstance(n, Fence | Container))
                uses.add_document(document, code)
            except Problem:  # a draft may be in any state, and in any encoding
                text = path.read_bytes().replace(b"\0", b"").decode(errors="replace")
                uses.add_code(text, path.parent)
        return uses

    def _uses_of_the_site(self, files: list[Path]) -> Uses:
        uses = Uses(self._course, files)
        for page in self._pages.values():
            uses.add_page(page)
        uses.add_settings()
        return uses
