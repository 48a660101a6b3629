"""Under `mkdocs serve`, converts again only the pages that a change can have touched.

`mkdocs build` never uses this, so a published site does not depend on it.
"""

from pathlib import Path
from typing import Any, NamedTuple

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from kodizi.blocks.block import Block
from kodizi.course.settings import Course
from kodizi.hosts.build import Build
from kodizi.hosts.stamps import stamps_of
from kodizi.run.fingerprints import digest

# Any other extension may read files that we know nothing of.
SELF_CONTAINED = {"kodizi", "markdown", "pymdownx", "abbr", "admonition", "attr_list", "def_list"}
SELF_CONTAINED |= {"fenced_code", "footnotes", "md_in_html", "tables", "toc"}


class Converted(NamedTuple):
    signature: str
    markdown: str
    attributes: dict[str, Any]  # what converting it set on MkDocs' page
    published: dict[str, bytes]


class Preview:
    """Outlives the builds of one `mkdocs serve`."""

    def __init__(self) -> None:
        self._converted: dict[str, Converted] = {}
        self._shared = ""

    def begin(self, build: Build, config: MkDocsConfig, files: Files) -> None:
        course, plan = build.course, build.plan
        others = [(path, at) for path, at in stamps_of(course).items() if not course.is_page(path)]
        glossaries = [p.written for p in plan.pages.values() if "glossary:" in "".join(p.written)]
        ids = [block.id for block in plan.blocks() if block.id]
        addresses = [file.url for file in files]
        settings = Path(config.config_file_path).read_bytes()
        self._shared = repr((others, glossaries, ids, addresses, settings, course.limits))

    def is_stale(self, build: Build, name: str) -> bool:
        known = self._converted.get(name)
        return known is None or known.signature != self._signature(build, name)

    def reuse_or_record(self, build: Build, page: Page, name: str, markdown: str) -> None:
        convert = page.render

        def render(config: MkDocsConfig, files: Files) -> None:
            known, signature = self._converted.get(name), self._signature(build, name)
            if known and (known.signature, known.markdown) == (signature, markdown):
                vars(page).update(known.attributes)
                for file, data in known.published.items():
                    build.publish(file[file.index(".") :], data)
                return
            self._converted.pop(name, None)
            before, problems = vars(page).copy(), len(build.problems)
            convert(config, files)
            content = page.content or ""
            # The progress block lists other pages.
            if signature and len(build.problems) == problems and "<kodizi-progress" not in content:
                made = {
                    key: value for key, value in vars(page).items() if value is not before.get(key)
                }
                made.pop("links_to_anchors", None)  # these point at this build's files
                named = {file: data for file, data in build.published.items() if file in content}
                self._converted[name] = Converted(signature, markdown, made, named)

        page.render = render  # type: ignore[method-assign]

    def _signature(self, build: Build, name: str) -> str:
        """All that the page's HTML depends on; empty where that cannot be known."""
        page = build.plan.pages.get(name)
        if page is None or not page.lines or not _is_self_contained(build.course):
            return ""
        blocks = [found.block for found in page.found]
        results = [build.plan.unchecked_result(b) if isinstance(b, Block) else b for b in blocks]
        return digest(ascii((self._shared, page.written, page.lines, results)).encode())


def _is_self_contained(course: Course) -> bool:
    packages = {name.partition(".")[0] for name in course.extensions}
    fences = course.extensions.get("pymdownx.superfences", {}).get("custom_fences", [])
    return packages <= SELF_CONTAINED and not any("validator" in fence for fence in fences)
