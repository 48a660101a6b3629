"""Which of a course's own files its site holds."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from kodizi.blocks.block import Block, FenceBlock
from kodizi.course.privacy import HIDDEN, OUTSIDE, Privacy
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course, find_config
from kodizi.document.document import Document, read_page
from kodizi.document.snippets import with_optional_snippets
from kodizi.site.page import CoursePage
from kodizi.site.runs import Runs
from kodizi.site.uses import Uses, link_path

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
        folder = (self._course.root / document.name).parent
        for link in document.links:
            path = Path(os.path.normpath(folder / link_path(link.target)))
            is_own = path.is_relative_to(self._course.docs_dir)
            is_file = is_own and os.path.isfile(path)  # noqa: PTH113 (it takes any text)
            if is_file and (reason := self.privacy.reason(path)) not in ("", HIDDEN):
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
        drafts = Uses(course, files)
        lenient = with_optional_snippets(course)
        for path in course.page_files():
            if course.name_of(path) not in self._pages:
                with suppress(Problem, OSError):  # a draft may be in any state
                    drafts.add_document(read_page(path, lenient))
        unused = dict.fromkeys(filter(self.privacy.is_behind_a_link, files), f"behind {OUTSIDE}")
        unused |= dict.fromkeys(drafts.named | drafts.matched, FOR_A_DRAFT)
        if not unused:
            return unused
        site = self._uses_of_the_site(files)
        kept = site.named | (site.matched - drafts.named)
        if unused.keys() - kept:
            blocks = [block for page in self._pages.values() for block in page.blocks()]
            self._runs.start(blocks)
            kept |= {course.root / name for b in blocks for name in self._runs.files(b).read}
        return {p: why for p, why in unused.items() if not (p in kept or self.privacy.is_chosen(p))}

    def _uses_of_the_site(self, files: list[Path]) -> Uses:
        uses = Uses(self._course, files)
        for page in self._pages.values():
            uses.add_document(page.document)
        if config_file := find_config(self._course.root):  # a logo, a stylesheet
            words = config_file.read_text("utf-8", "replace").translate(
                {ord(c): " " for c in "[],"}
            )
            paths = (word.strip("\"'") for word in words.split() if "." in word)
            uses.add_text("\n".join(f'"{path}"' for path in paths), self._course.docs_dir)
        return uses
