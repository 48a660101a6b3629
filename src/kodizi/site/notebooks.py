"""A notebook among a course's pages: its run, its page, and its copy to download."""

import posixpath
from collections.abc import Callable

from markupsafe import Markup

from kodizi.course.problems import Place
from kodizi.course.settings import Course
from kodizi.document.document import Document, notebook_document
from kodizi.document.notebook import Notebook
from kodizi.messages import translator
from kodizi.render.notebook import page_parts, slot
from kodizi.render.notebook_download import downloadable
from kodizi.run.memo import Remember
from kodizi.run.notebook import NotebookRun
from kodizi.run.runner import Runner
from kodizi.site.publishing import Publishing

BUTTON = Markup('<p><a class="md-button kz-download" href="{}" download>{}</a></p>')


class NotebookPage:
    """It starts to run at once. Its methods raise the Problem of a cell that fails."""

    def __init__(self, notebook: Notebook, name: str, course: Course, runner: Runner) -> None:
        self._notebook, self._name, self._course = notebook, name, course
        self._run = NotebookRun(notebook, name, course, runner)
        self._html: list[str] = []

    def document(self, remember: Remember) -> Document:
        """The page's text, which `with_cells` completes once it is converted."""
        nodes, self._html = page_parts(self._notebook, self._run.result().outputs, remember)
        return notebook_document(nodes, self._name)

    def with_cells(self, html: str, download_address: str) -> str:
        for index, cell in enumerate(self._html):
            html = html.replace(slot(index), cell, 1)
        label = translator("notebook", self._course.language)("download")
        button = BUTTON.format(download_address, label)
        title, end, rest = html.partition("</h1>")
        return f"{title}{end}{button}{rest}" if end else f"{button}{html}"

    def download(self, publishing: Publishing, url_of: Callable[[str], str]) -> bytes:
        """It carries the files that it read, which must be ones that the site gives out anyway."""
        course, executed = self._course, self._run.result()
        read = sorted({course.root / name for name in executed.files} - publishing.excluded)
        carried = [
            p for p in read if any(map(p.is_relative_to, (course.code_dir, course.docs_dir)))
        ]
        publishing.require(carried, Place(self._name, 1), "this notebook")
        folder = posixpath.dirname(self._name)
        return downloadable(self._notebook, executed, carried, course, folder, url_of)
