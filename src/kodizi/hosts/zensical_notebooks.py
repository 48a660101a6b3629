"""Zensical makes no page of a notebook, but it is still run, and offered as a download."""

from pathlib import Path, PurePosixPath
from urllib.parse import quote, urljoin, urlsplit

from kodizi.course.files import visible_files
from kodizi.course.problems import Problem
from kodizi.document.notebook import Notebook, parse_notebook, read_notebook
from kodizi.hosts.build import Build
from kodizi.render.notebook_download import downloadable
from kodizi.run.notebook import NotebookRun


class NotebookDownloads:
    """Belongs to one build. The notebooks start to run at once."""

    def __init__(self, build: Build, site_url: str | None, has_directory_urls: bool) -> None:
        self._build, self._site_url, self._has_directory_urls = build, site_url, has_directory_urls
        self._runs: dict[Path, tuple[Notebook, NotebookRun]] = {}
        self._copies: dict[Path, bytes] = {}
        course = build.course
        for path in visible_files(course.docs_dir):
            inside, name = path.relative_to(course.docs_dir), course.name_of(path)
            if path.suffix != ".ipynb" or (course.excluded and course.excluded.match_file(inside)):
                continue
            try:
                notebook = parse_notebook(read_notebook(path, name), name)
            except Problem as problem:
                build.problems.append(problem)
            else:
                run = NotebookRun(notebook, name, course, build.plan.runner)
                self._runs[inside] = notebook, run

    def wait(self) -> None:
        """Adds their problems to those of the build."""
        while self._runs:
            inside, (notebook, run) = self._runs.popitem()
            try:
                self._copies[inside] = self._copy(inside, notebook, run)
            except Problem as problem:
                self._build.problems.append(problem)

    def replace_originals(self) -> None:
        """Zensical has copied each one as it was saved, without the code that it imports."""
        for inside, copy in self._copies.items():
            if (published := self._build.site_dir / inside).exists():
                published.unlink()  # in case it is a link to the original
                published.write_bytes(copy)

    def _copy(self, inside: Path, notebook: Notebook, run: NotebookRun) -> bytes:
        course = self._build.course
        folder = course.name_of(course.docs_dir / inside.parent)
        return downloadable(
            notebook, run.result(), course, folder, lambda to: self._url(inside, to)
        )

    def _url(self, notebook: Path, link: str) -> str:
        if urlsplit(link).scheme or not self._site_url:
            return link
        url = urlsplit(urljoin(self._site_url + quote(notebook.as_posix()), link))
        path = PurePosixPath(url.path)
        if path.suffix != ".md":
            return url.geturl()
        if path.stem in ("index", "README"):
            return url._replace(path=url.path.removesuffix(path.name)).geturl()
        ending = "/" if self._has_directory_urls else ".html"
        return url._replace(path=url.path.removesuffix(".md") + ending).geturl()
