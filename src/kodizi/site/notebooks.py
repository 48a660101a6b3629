"""A notebook among a course's pages: its run, its page, and its copy to download."""

import posixpath
from collections.abc import Callable, Collection
from pathlib import Path

from markupsafe import Markup

from kodizi.blocks.cell.notebook import cell_frames
from kodizi.blocks.cell.obstacles import Browser, obstacles
from kodizi.course.problems import Place
from kodizi.course.settings import Course
from kodizi.document.document import Document, notebook_document
from kodizi.document.notebook import Notebook, NotebookCell
from kodizi.messages import translator
from kodizi.render.notebook import page_parts, with_slots_filled
from kodizi.render.notebook_download import downloadable
from kodizi.run.memo import Remember
from kodizi.run.notebook import NotebookRun
from kodizi.run.runner import Runner
from kodizi.site.publishing import Publishing

BUTTON = Markup(
    '<div class="kz-notebook-buttons">'
    '<a class="md-button kz-download" href="{}" download data-cells="{}">{}</a></div>'
)


class NotebookPage:
    """It starts to run at once. Its methods raise the Problem of a cell that fails."""

    def __init__(self, notebook: Notebook, name: str, course: Course, runner: Runner) -> None:
        self._notebook, self._name, self._course = notebook, name, course
        self._run = NotebookRun(notebook, name, course, runner)
        self._html: list[str] = []
        self.runnable: list[NotebookCell] = []  # in the browser; known once it has a document
        self.files_beside: list[Path] = []  # what they read outside the code folder

    def document(
        self,
        remember: Remember,
        publishing: Publishing,
        packages: Collection[str],
        publish_files: Callable[[list[Path]], str],
    ) -> Document:
        """The page's text, which `with_cells` completes once it is converted."""
        notebook, course, executed = self._notebook, self._course, self._run.result()
        frames = {}
        if notebook.is_python:
            carried = self._carried(publishing)
            missing = {course.root / name for name in executed.files} - set(carried)
            folders = [(course.root / self._name).parent, course.code_dir]
            browser = Browser(packages, folders, sorted(path.name for path in missing))
            found = obstacles(notebook.code_cells, browser)
            self.runnable = [
                cell._replace(source=found[cell.number].imports) if cell.number in found else cell
                for cell in notebook.code_cells
                if cell.number not in found or found[cell.number].imports
            ]
            beside = self.files_beside = [
                path for path in carried if not path.is_relative_to(course.code_dir)
            ]
            files = publish_files(beside) if beside else ""
            frames = dict(cell_frames(notebook, self._name, course.language, found, files))
        nodes, self._html = page_parts(notebook, executed.outputs, frames, remember)
        return notebook_document(nodes, self._name)

    def with_cells(self, html: str, download_address: str) -> str:
        label = translator("notebook", self._course.language)("download")
        button = BUTTON.format(download_address, len(self._notebook.cells), label)
        title, end, rest = html.partition("</h1>")
        html = f"{title}{end}{button}{rest}" if end else f"{button}{html}"
        return with_slots_filled(html, self._html)

    def download(self, publishing: Publishing, url_of: Callable[[str], str]) -> bytes:
        executed, carried = self._run.result(), self._carried(publishing)
        folder = posixpath.dirname(self._name)
        return downloadable(self._notebook, executed, carried, self._course, folder, url_of)

    def _carried(self, publishing: Publishing) -> list[Path]:
        """The files that it read, which must be ones that the site gives out anyway."""
        course, executed = self._course, self._run.result()
        read = sorted({course.root / name for name in executed.files} - publishing.excluded)
        carried = [
            p for p in read if any(map(p.is_relative_to, (course.code_dir, course.docs_dir)))
        ]
        publishing.require(carried, Place(self._name, 1), "this notebook")
        return carried
