"""Under `mkdocs serve`, converts again only the pages that a change can have touched.

That is most of the wait after a save, and MkDocs has no event for it, so a page's `render` is
replaced. `mkdocs build` never uses this, so a published site does not depend on it.
"""

from pathlib import Path
from typing import Any, NamedTuple

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from kodizi.course.settings import Course
from kodizi.course.stamps import stamps_of
from kodizi.hosts.mkdocs.edition import Edition
from kodizi.run.fingerprints import digest
from kodizi.site.build import PUBLISHED, Build

# Any other extension may read files that we know nothing of.
SELF_CONTAINED = {"markdown", "pymdownx", "abbr", "admonition", "attr_list", "def_list"}
SELF_CONTAINED |= {"fenced_code", "footnotes", "md_in_html", "tables", "toc"}


class Converted(NamedTuple):
    as_saved: str  # signatures: of the page's file, and of the text that plugins made of it
    as_converted: str
    attributes: dict[str, Any]  # what converting it set on MkDocs' page
    published: dict[str, bytes]


class Preview:
    """Outlives the builds of one `mkdocs serve`."""

    def __init__(self, is_dirty: bool) -> None:
        self._is_dirty = is_dirty
        self._converted: dict[str, Converted] = {}  # by the page's address
        self._as_saved: dict[str, str] = {}
        self._written: set[Path] = set()
        self._shared = ""

    def begin(self, edition: Edition) -> None:
        course, build = edition.course, edition.build
        stamps = stamps_of([course.docs_dir, course.code_dir])
        others = [(path, at) for path, at in stamps.items() if not course.is_page(path)]
        pages = build.pages.values()
        glossaries = [page.document.body for page in pages if page.document.meta.get("glossary")]
        ids = [block.id for page in pages for block in page.blocks() if block.id]
        addresses = [file.url for file in edition.files]
        settings = Path(edition.config.config_file_path).read_bytes(), course.limits
        self._shared = repr(
            (others, glossaries, ids, addresses, settings, build.publishing.code_files)
        )
        for name, file in edition.page_files.items() if self._is_dirty else ():
            known = self._converted.get(file.url)
            self._as_saved[file.url] = signature = self._signature(build, name)
            if not (known and known.as_saved == signature):
                # MkDocs skips a page whose own file is unchanged, unless it has no output.
                Path(file.abs_dest_path).unlink(missing_ok=True)

    def reuse_or_record(self, edition: Edition, page: Page) -> None:
        build, convert = edition.build, page.render

        def render(config: MkDocsConfig, files: Files) -> None:
            known = self._converted.pop(page.file.url, None)
            signature = self._signature(build, edition.name_of(page.file))
            as_saved = self._as_saved.get(page.file.url, "")
            if known and known.as_converted == signature:
                vars(page).update(known.attributes)
                for file, data in known.published.items():
                    build.publish(file[file.index(".") :], data)
                self._converted[page.file.url] = known._replace(as_saved=as_saved)
                return
            before, problems = vars(page).copy(), len(build.problems)
            convert(config, files)
            content = page.content or ""
            # The progress block lists other pages.
            if signature and len(build.problems) == problems and "<kodizi-progress" not in content:
                made = {k: v for k, v in vars(page).items() if v is not before.get(k)}
                made.pop("links_to_anchors", None)  # these point at this build's files
                named = {file: data for file, data in build.published.items() if file in content}
                self._converted[page.file.url] = Converted(as_saved, signature, made, named)

        page.render = render  # type: ignore[method-assign]

    def remove_stale_files(self, editions: list[Edition]) -> None:
        """With --dirty, nothing else does. What kept pages still need is published again."""
        files = [file for edition in editions for file in edition.files if edition.is_shown(file)]
        kept = [self._converted[file.url] for file in files if file.url in self._converted]
        if any(each.published for each in kept):
            for edition in editions:  # a kept page names the archive, but not its packs of data
                edition.build.publish_code()
        if not self._is_dirty:
            return
        names = {name for each in kept for name in each.published}
        names.update(*(edition.build.published for edition in editions))
        names.update(*(edition.build.published_packs for edition in editions))
        written = {Path(file.abs_dest_path) for file in files if file.src_dir}
        written |= {editions[0].build.site_dir / PUBLISHED / name for name in names}
        for path in self._written - written:
            path.unlink(missing_ok=True)
        self._written = written

    def _signature(self, build: Build, name: str) -> str:
        """All that the page's HTML depends on; empty where that cannot be known."""
        page = build.pages.get(name)
        is_readable = page and name not in build.unreadable and not name.endswith(".ipynb")
        if not (page and is_readable and _is_self_contained(build.course)):
            return ""
        results = [build.runs.unchecked_result(block) for block in page.blocks()]
        text = [node.lines for node in page.document.nodes]
        sessions = [getattr(block, "membership", None) for block in page.blocks()]
        return digest(ascii((self._shared, page.document.meta, text, results, sessions)).encode())


def _is_self_contained(course: Course) -> bool:
    packages = {name.partition(".")[0] for name in course.extensions}
    fences = course.extensions.get("pymdownx.superfences", {}).get("custom_fences", [])
    return packages <= SELF_CONTAINED and not any("validator" in fence for fence in fences)
