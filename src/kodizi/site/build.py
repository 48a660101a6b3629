"""One build or check of a course: its pages, their runs, and the files that it publishes."""

import json
import os
import shutil
from collections.abc import Iterable, Sequence
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from kodizi.blocks.block import Block
from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.document.document import STAND_IN, Document, document_of, read_document, read_page
from kodizi.document.lines import aligned, numbered
from kodizi.document.notebook import read_notebook
from kodizi.document.snippets import SnippetProblem
from kodizi.exercises.block import ExerciseBlock
from kodizi.render.terms import Glossary, read_glossary
from kodizi.run.cache import Cache
from kodizi.run.code_archive import bytecode_archives, code_archive
from kodizi.run.data_packs import DataPacks
from kodizi.run.fingerprints import digest
from kodizi.run.jobs import job_settings
from kodizi.run.memo import Memo
from kodizi.run.packages.bundles import package_bundles
from kodizi.runtime.protocol import Result
from kodizi.site.notebooks import NotebookPage
from kodizi.site.page import CoursePage
from kodizi.site.publishing import Publishing
from kodizi.site.runs import Runs

PUBLISHED = "assets/kodizi-course"


class PageSource(NamedTuple):
    path: Path
    is_draft: bool = False  # shown only in the preview
    text: str | None = None  # of a page that a plugin made


class Build:
    def __init__(self, course: Course, site_dir: Path) -> None:
        self.course, self.site_dir = course, site_dir
        self.pages: dict[str, CoursePage] = {}  # in the order of the menu
        self.notebooks: dict[str, NotebookPage] = {}
        self.unreadable: dict[str, Problem] = {}
        self.problems: list[Problem] = []
        self.published: dict[str, bytes] = {}
        self.published_packs: set[str] = set()
        self._packs = DataPacks(course)
        self._has_widgets = False
        self.runs = Runs(course, self.pages)
        self.publishing = Publishing(course, self.pages, self.runs)
        self.memo = Memo(Cache(course.cache_dir / "pages"), self.runs.runner.environment)

    def read(self, sources: Iterable[PageSource]) -> None:
        for path, is_draft, text in sources:
            course, name = self.course, self.course.name_of(path)
            try:
                document = (
                    read_page(path, course) if text is None else read_document(text, name, course)
                )
            except Problem as problem:
                self.fail_page(name, problem)
                document = document_of(numbered("", name), name, course)
            self.pages[name] = CoursePage(course, document, is_draft)
        self.runs.arrange()

    def start(self, names: Iterable[str], with_notebooks: bool = True) -> None:
        """Starts pages in the order in which the host converts them, so that the two overlap."""
        for name in filter(self.pages.__contains__, names):
            if with_notebooks:
                self.notebook(name)
            self.runs.start(self.pages[name].blocks())

    def notebook(self, name: str) -> NotebookPage | None:
        if name.endswith(".ipynb") and name not in self.notebooks and name not in self.unreadable:
            notebook = read_notebook(self.course.root / name, name)
            self.notebooks[name] = NotebookPage(notebook, name, self.course, self.runs.runner)
        return self.notebooks.get(name)

    def fail_page(self, name: str, problem: Problem) -> None:
        """The preview shows the problem in the place of the whole page."""
        self.unreadable[name] = problem
        self.problems.append(problem)

    def page_as(self, name: str, texts: Sequence[str]) -> CoursePage:
        """The page, or else a reading of text that another plugin has made of it."""
        known = self.pages.get(name)
        written = known.document.body if known else numbered("", name)
        if known and (
            [line.text for line in written] == texts
            or (name in self.notebooks and STAND_IN in texts)
        ):
            return known
        meta = known.document.meta if known else {}
        return self._page_of(document_of(aligned(texts, written), name, self.course, meta))

    def finish_notebook(self, name: str) -> NotebookPage | None:
        """Waits for its run, and makes its outputs a part of its page."""
        if notebook := self.notebook(name):
            modules = {module for each in self._bundles.values() for module in each["modules"]}
            remember = self.memo.remember
            document = notebook.document(remember, self.publishing, modules, self.publish_files)
            self.adopt(self._page_of(document))
        return notebook

    def _page_of(self, document: Document) -> CoursePage:
        known = self.pages.get(document.name)
        return CoursePage(self.course, document, bool(known and known.is_draft), known)

    def adopt(self, page: CoursePage) -> None:
        """Makes it the page of its name, with its place in the sessions."""
        known = self.pages.get(page.document.name)
        self.pages[page.document.name] = page
        if not known or list(known.blocks()) != list(page.blocks()):
            self.runs.arrange()

    def result(self, block: Block | Problem) -> Result:
        """Raises unless the block is fit to publish."""
        if isinstance(block, Problem):
            raise block
        self.publishing.check_block(block)
        return self.runs.result(block)

    def generated_files(self, name: str) -> dict[str, bytes]:
        """What the page's blocks wrote into the docs or the site, by its path in the site."""
        files: dict[str, bytes] = {}
        for block in self.pages[name].blocks() if name in self.pages else ():
            files |= self.runs.files(block).written
        docs = self.course.name_of(self.course.docs_dir) + "/"
        return {
            name.removeprefix(docs if name.startswith(docs) else "site/"): data
            for name, data in files.items()
            if not name.startswith(docs) or not self.course.is_page(self.course.root / name)
        }

    def inputs(self) -> set[Path]:
        """What the build read outside the docs and the code folder."""
        root = self.course.root
        snippets = {root / name for page in [*self.pages.values()] for name in page.document.files}
        for problem in self.unreadable.values():
            snippets.update(problem.paths if isinstance(problem, SnippetProblem) else ())
        paths = self.runs.runner.inputs() | snippets
        followed = (self.course.docs_dir, self.course.code_dir, self.course.cache_dir)
        # A folder elsewhere, such as the temporary one, may change with every build.
        paths = {path for path in paths if path.is_relative_to(root) or not path.is_dir()}
        ignore_files = {folder / ".gitignore" for folder in (root, *followed[:2])}
        return {
            path for path in paths if not any(map(path.is_relative_to, followed))
        } | ignore_files

    def publish(self, suffix: str, data: bytes) -> str:
        name = digest(data)[:16] + suffix
        self.published[name] = data
        path = self.site_dir / PUBLISHED / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return name

    def publish_files(self, paths: list[Path]) -> str:
        """Returns the name of the archive through which a program in the browser gets them."""
        archive = code_archive(self.course, paths, self._packs, self._publish_pack)
        return self.publish(".zip", archive)

    def _publish_pack(self, pack: Path) -> str:
        self.published_packs.add(pack.name)
        path = self.site_dir / PUBLISHED / pack.name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not (path.exists() and path.samefile(pack)):
            path.unlink(missing_ok=True)
            try:
                os.link(pack, path)
            except OSError:  # another disk, or one without links
                shutil.copyfile(pack, path)
        return pack.name

    def publish_code(self) -> str:
        return self._code_archive

    def site_data(self, page: str) -> str:
        """What the widgets of a page need to know, as the element that web/src/site.ts reads."""
        self._has_widgets = True
        data = {
            "job": job_settings(self.course),
            "files": self._code_archive,
            "bytecode": self._bytecode_archives,
            "bundles": self._bundles,
            "page": page,
            "course": self.course.id,
        }
        # An attribute, because instant navigation strips a script's attributes and runs it.
        text = escape(json.dumps(data, separators=(",", ":")))
        return f'<div hidden data-kodizi-site="{text}"></div>'

    @property
    def shipped_code(self) -> list[Path]:
        """A site without widgets has no use for any."""
        return self.publishing.code_files if self._has_widgets else []

    def close(self) -> None:
        self.runs.runner.close()
        self.memo.close()
        if self._has_widgets:
            self._packs.prune()

    @cached_property
    def glossary(self) -> Glossary | None:
        try:
            return read_glossary(p.document for p in self.pages.values() if not p.is_draft)
        except Problem as problem:
            self.problems.append(problem)
            return None

    @cached_property
    def _code_archive(self) -> str:
        return self.publish_files(self.publishing.code_files)

    @cached_property
    def _bytecode_archives(self) -> list[str]:
        archives = bytecode_archives(self.course, self.publishing.code_files)
        return [self.publish(".zip", archive) for archive in archives]

    @cached_property
    def _bundles(self) -> dict[str, Any]:
        def address_of(wheel: Path) -> str:
            return f"../../{PUBLISHED}/{self.publish('.whl.zip', wheel.read_bytes())}"

        try:
            blocks = (block for page in self.pages.values() for block in page.blocks())
            with_pytest = any(isinstance(b, ExerciseBlock) and b.needs_pytest for b in blocks)
            return package_bundles(self.course, address_of, with_pytest)
        except Problem as problem:
            self.problems.append(problem)
            return {}


def summary(builds: Iterable[Build]) -> str:
    files = list({path for build in builds for path in build.shipped_code})
    return f"Publishing {describe_files(files)} of code and data. `kodizi files` lists them."


def describe_files(files: Sequence[Path]) -> str:
    from rich.filesize import decimal

    size = decimal(sum(path.stat().st_size for path in files))
    return f"{len(files)} file{'s' * (len(files) != 1)} ({size})"
