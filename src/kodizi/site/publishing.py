"""Which of a course's own files its site holds."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from kodizi.blocks.block import Block, FenceBlock
from kodizi.course.privacy import HIDDEN, OUTSIDE, Privacy
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course, find_config
from kodizi.document.document import Document, read_page
from kodizi.document.nodes import Container, Fence, walk
from kodizi.document.notebook import read_notebook
from kodizi.document.snippets import with_optional_snippets
from kodizi.site.page import CoursePage
from kodizi.site.runs import Runs
from kodizi.site.uses import Uses, link_targets

FOR_A_DRAFT = "used only by a page that is not published"


class Publishing:
    def __init__(self, course: Course, pages: Mapping[str, CoursePage], runs: Runs) -> None:
        self.privacy = Privacy(course)
        self.excluded: set[Path] = set()  # by the host's own settings
        self._course, self._pages, self._runs = course, pages, runs

    def reason(self, path: Path) -> str:
        """Why the file is left out; empty if it is published. Ask once the pages are known."""
        if path in self.excluded:
            return self.privacy.reason(path) or "excluded in mkdocs.yml"
        return self.privacy.reason(path) or self._unused.get(path, "")

    @cached_property
    def code_files(self) -> list[Path]:
        return [path for path in self.own_files(self._course.code_dir) if not self.reason(path)]

    def own_files(self, folder: Path) -> list[Path]:
        """Published or not. A private folder stands for all that it holds."""
        return [path for path in self._found if path.is_relative_to(folder)]

    def check_block(self, block: Block) -> None:
        """A block that only the build runs may read a private file: only its output is shown."""
        needed = [block.path] if isinstance(block, FenceBlock) and block.path else []
        if block.runs_in_browser:
            read = (self._course.root / name for name in self._runs.files(block).read)
            needed += [path for path in read if path.is_relative_to(self._course.code_dir)]
        self.require(needed, block.place, "this example")

    def require(self, paths: Iterable[Path], place: Place, what: str) -> None:
        for path in paths:
            if reason := self.privacy.reason(path):
                raise self.privacy.refusal(place, what, path, reason)

    def link_problems(self, document: Document) -> Iterator[Problem]:
        for link in document.links:
            targets = link_targets(self._course.root / document.name, link.target)
            own = (path for path in targets if path.is_relative_to(self._course.docs_dir))
            path = next(filter(os.path.isfile, own), None)  # unlike pathlib, it takes any text
            if path and (reason := self.privacy.reason(path)) not in ("", HIDDEN):
                yield self.privacy.refusal(link.place, "this link", path, reason)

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
        for name, page in self._pages.items():
            run = [source for source, block in page.readings.items() if isinstance(block, Block)]
            uses.add_document(page.document, (source.written for source in run))
            if name.endswith(".ipynb"):
                with suppress(Problem):  # its page reports it
                    cells = read_notebook(self._course.root / name, name).cells
                    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
                    uses.add_code(code, (self._course.root / name).parent)
        if config_file := find_config(self._course.root):  # a logo, a stylesheet
            words = re.findall(r"[^\s\[\],'\"]+\.\w+", config_file.read_text("utf-8", "replace"))
            uses.add_code("\n".join(f'"{word}"' for word in words), self._course.docs_dir)
        return uses
