"""One run of MkDocs' build. A site in several languages has one for each."""

import posixpath
import re
import time
from pathlib import Path
from urllib.parse import quote, unquote, urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, markdown_extensions, write_file

from kodizi.course.privacy import HIDDEN
from kodizi.course.problems import Problem
from kodizi.course.settings import course_from, place_of_setting
from kodizi.document.document import STAND_IN
from kodizi.hosts.mkdocs.notebooks import NotebookFile, address_in_copy, notebook_address
from kodizi.site.build import Build, PageSource
from kodizi.site.order import listed_in, place_in_menu
from kodizi.site.theme_files import ASSETS, LEFT_OUT

ADDRESS = re.compile(r"""\b(src|href)="([^":#?]+)(?=["#?])""")


class Edition:
    def __init__(self, config: MkDocsConfig, shows_drafts: bool) -> None:
        self.began = time.time()
        self.config, self._shows_drafts = config, shows_drafts
        self.course = course_from(config, Path(config.config_file_path).parent.resolve())
        self.build = Build(self.course, Path(config.site_dir))
        self.is_building = True  # a check runs only what it is asked about
        self.files = Files([])
        self.page_files: dict[str, File] = {}
        self.sorted_nav: Navigation | None = None
        self._generated: set[str] = set()
        self.enter_page("")

    def name_of(self, file: File) -> str:
        return self.course.name_of(self.course.docs_dir / file.src_uri)

    def enter_page(self, name: str) -> None:
        """Each converter that is made from now on, by MkDocs or by a plugin, is for this page."""
        self.config.mdx_configs["kodizi"] = {"build": self.build, "page": name, "role": "part"}

    def leave_out_private(self, files: Files) -> None:
        publishing, config = self.build.publishing, self.config
        settings = {name: config.theme.get(name) for name in ("logo", "favicon")}
        settings |= {"nav": config.nav, "extra_css": config.extra_css}
        settings["extra_javascript"] = list(map(str, config.extra_javascript))
        listed = {path: name for name, value in settings.items() for path in listed_in(value)}
        for file in list(files):
            path = self.course.docs_dir / file.src_uri
            if not self._is_own(file):
                if file.src_uri.startswith(ASSETS) and any(map(path.match, LEFT_OUT)):
                    files.remove(file)
            elif not self.is_shown(file):
                publishing.excluded.add(path)
            # MkDocs has left hidden files out, but for those that `exclude_docs` brings back.
            elif (reason := publishing.privacy.reason(path)) not in ("", HIDDEN):
                files.remove(file)
                if setting := listed.get(file.src_uri):
                    place = place_of_setting(setting, self.course.root)
                    self.build.problems.append(
                        publishing.privacy.refusal(place, setting, path, reason)
                    )

    def read_pages(self, nav: Navigation, files: Files) -> None:
        self.files = files
        as_converted = files.documentation_pages(inclusion=InclusionLevel.all)
        others = sorted(as_converted, key=lambda file: place_in_menu(file.src_uri))
        for file in filter(self.is_shown, [*(page.file for page in nav.pages), *others]):
            if isinstance(file, NotebookFile) or file.src_uri.endswith(markdown_extensions):
                self.page_files.setdefault(self.name_of(file), file)
        self.build.read(map(self._source, self.page_files.values()))
        if self.is_building:
            self.build.start(map(self.name_of, as_converted))

    def source_of(self, file: File) -> str | None:
        name, build = self.name_of(file), self.build
        try:
            if notebook := build.finish_notebook(name):
                copy = notebook.download(
                    build.publishing, address_in_copy(file, self.files, self.config)
                )
                write_file(copy, str(Path(self.config.site_dir, notebook_address(file))))
                return STAND_IN
        except Problem as problem:
            build.fail_page(name, problem)
        # MkDocs would stop at a page in the wrong encoding; the extension reports it with the rest.
        return "…" if name in build.unreadable else None

    def adopt(self, page: Page, markdown: str) -> None:
        """Takes the page as other plugins have left it."""
        name = self.name_of(page.file)
        if name in self.build.unreadable:
            return
        try:
            self.build.adopt(self.build.page_as(name, markdown.split("\n")))
        except Problem as problem:
            self.build.fail_page(name, problem)

    def add_generated_files(self, page: Page) -> None:
        for path, data in self.build.generated_files(self.name_of(page.file)).items():
            if older := self.files.get_file_from_path(path):
                self.files.remove(older)
            generated = File(
                path, None, self.config.site_dir, False, inclusion=InclusionLevel.INCLUDED
            )
            generated.content_bytes = data
            self.files.append(generated)
            self._generated.add(path)

    def after_converting(self, page: Page, html: str) -> str:
        name = self.name_of(page.file)
        if page.present_anchor_ids is not None and name in self.build.pages:
            page.present_anchor_ids |= self.build.pages[name].anchors().keys()
        if self._generated:
            html = ADDRESS.sub(lambda link: self._link_to_generated(link, page), html)
        if name in self.build.notebooks and name not in self.build.unreadable:
            download = get_relative_url(quote(notebook_address(page.file)), page.file.url)
            return self.build.notebooks[name].with_cells(html, download)
        return html

    def with_site_data(self, page: Page, html: str) -> str:
        """A page can show another's widgets, as a blog shows its posts' beginnings."""
        if "<kodizi-" not in html or (own := self.build.site_data(self.name_of(page.file))) in html:
            return html
        html = re.sub(r'<div hidden data-kodizi-site="[^"]*"></div>', "", html)
        return html.replace("<kodizi-", own + "<kodizi-", 1)

    def leave_out_unused(self) -> None:
        for file in filter(self._is_own, self.files):
            if not file.is_documentation_page() and self._is_unused(file):
                file.inclusion = InclusionLevel.EXCLUDED

    def _is_unused(self, file: File) -> bool:
        reason = self.build.publishing.reason(self.course.docs_dir / file.src_uri)
        return reason not in ("", HIDDEN)

    def _link_to_generated(self, link: re.Match[str], page: Page) -> str:
        """MkDocs follows no link in what a block printed."""
        path = posixpath.normpath(posixpath.join(page.file.src_uri, "..", unquote(link[2])))
        if path not in self._generated or unquote(urljoin(page.url, link[2])) in self._generated:
            return link[0]
        return f'{link[1]}="{get_relative_url(quote(path), page.url)}'

    def _source(self, file: File) -> PageSource:
        path, is_draft = self.course.docs_dir / file.src_uri, file.inclusion is InclusionLevel.DRAFT
        return PageSource(path, is_draft, None if self._is_own(file) else file.content_string)

    def _is_own(self, file: File) -> bool:
        return file.src_dir == self.config.docs_dir

    def is_shown(self, file: File) -> bool:
        hidden = [InclusionLevel.EXCLUDED, *[InclusionLevel.DRAFT] * (not self._shows_drafts)]
        return file.inclusion not in hidden
