"""Makes a page, and a copy to download, of every notebook among a course's pages."""

import posixpath
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_relative_url, write_file

from kodizi.course.problems import Problem
from kodizi.document.notebook import Notebook, parse_notebook, read_notebook
from kodizi.hosts.build import Build
from kodizi.messages import translator
from kodizi.render.notebook import page_parts, slot
from kodizi.render.notebook_download import downloadable
from kodizi.render.page import render_problem
from kodizi.run.notebook import NotebookRun

BUTTON = Markup('<p><a class="md-button kz-download" href="{}" download>{}</a></p>')


class NotebookFile(File):
    def is_documentation_page(self) -> bool:
        return True


class Notebooks:
    """Belongs to one build. The notebooks start to run at once."""

    def __init__(self, build: Build, config: MkDocsConfig, files: Files) -> None:
        self._build, self._config, self._files = build, config, files
        self._runs: dict[File, tuple[Notebook, NotebookRun] | Problem] = {}
        self._html: dict[File, list[str]] = {}
        if "mkdocs-jupyter" in config.plugins:  # the site has set its notebooks up itself
            return
        for file in [file for file in files if file.src_uri.endswith(".ipynb")]:
            if file.src_dir and file.inclusion.is_included():  # type: ignore[no-untyped-call]
                page = NotebookFile(
                    file.src_uri,
                    file.src_dir,
                    file.dest_dir,
                    file.use_directory_urls,
                    inclusion=file.inclusion,
                )
                files.remove(file)
                files.append(page)
                self._start(page)

    def __contains__(self, file: File) -> bool:
        return file in self._runs

    def markdown_of(self, file: File) -> str:
        course, started = self._build.course, self._runs[file]
        try:
            if isinstance(started, Problem):
                raise started
            notebook, run = started
            executed = run.result()
        except Problem as problem:
            self._build.problems.append(problem)
            self._html[file] = [render_problem(problem)]
            return slot(0)
        folder = posixpath.dirname(self._name_of(file))
        copy = downloadable(notebook, executed, course, folder, lambda to: self._url(file, to))
        write_file(copy, str(Path(file.dest_dir, file.src_uri)))
        remember = self._build.memo.remember
        markdown, self._html[file] = page_parts(notebook, executed.outputs, remember)
        return markdown

    def with_cells(self, file: File, html: str) -> str:
        for index, cell in enumerate(self._html[file]):
            html = html.replace(slot(index), cell, 1)
        label = translator("notebook", self._build.course.language)("download")
        button = BUTTON.format(get_relative_url(quote(file.src_uri), file.url), label)
        title, end, rest = html.partition("</h1>")
        return f"{title}{end}{button}{rest}" if end else f"{button}{html}"

    def _start(self, file: File) -> None:
        course, plan, name = self._build.course, self._build.plan, self._name_of(file)
        try:
            text = read_notebook(course.docs_dir / file.src_uri, name)
            notebook = parse_notebook(text, name)
        except Problem as problem:
            self._runs[file] = problem
        else:
            self._runs[file] = notebook, NotebookRun(notebook, name, course, plan.runner)
            plan.convert(name, text.split("\n"), [])  # so that a problem in its text has a line

    def _name_of(self, file: File) -> str:
        return self._build.course.name_of(self._build.course.docs_dir / file.src_uri)

    def _url(self, file: File, link: str) -> str:
        """The link as it must be in a copy, which has no pages beside it."""
        parts = urlsplit(link)
        path = posixpath.normpath(posixpath.join(file.src_uri, "..", unquote(parts.path)))
        target = self._files.get_file_from_path(path)
        if parts.scheme or not target or not self._config.site_url:
            return link
        return urljoin(self._config.site_url, target.url) + f"#{parts.fragment}".rstrip("#")
