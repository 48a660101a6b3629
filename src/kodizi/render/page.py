"""What rendering knows about the page that is being converted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from markdown_exec import markdown_config

from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.render.anchors import slugify
from kodizi.run.memo import Remember

FOR_FENCES: dict[str, dict[str, Any]] = {
    "attr_list": {},
    "pymdownx.highlight": {"stripnl": False},
    "pymdownx.superfences": {"preserve_tabs": True},
}


@dataclass(frozen=True)
class Page:
    course: Course
    name: str  # the source file, relative to the course folder
    # Stores a file with the site, under a name made from its content. Takes a suffix and the data.
    publish: Callable[[str, bytes], str]
    # Fails the build in the end, after every other problem has been found.
    report: Callable[[Problem], None]
    remember: Remember
    progress: Callable[[Path], list[Element]]  # lists the work in the course, counting a folder's
    for_printed_text: dict[str, Any]  # the settings of kodizi's extension

    @contextmanager
    def nested_markdown(self, place: Place, only_fences: bool = False) -> Iterator[None]:
        """Sets how markdown-exec converts output: as the page is, but keeping text as printed.

        It sets up a converter for each block, which for `only_fences` takes few extensions.
        """
        extensions: dict[str, dict[str, Any]] = {"toc": {}, **self.course.extensions}
        extensions.pop("pymdownx.snippets", None)
        extensions["toc"] = {"slugify": slugify} | extensions["toc"]
        for name, settings in FOR_FENCES.items():
            extensions[name] = extensions.get(name, {}) | settings
        extensions["kodizi"] = {**self.for_printed_text, "place": place}
        if only_fences:
            extensions = {name: extensions[name] for name in FOR_FENCES}
        before = markdown_config.exts, markdown_config.exts_config
        markdown_config.save(list(extensions), extensions)
        try:
            yield
        finally:
            markdown_config.exts, markdown_config.exts_config = before


def render_problem(problem: Problem) -> str:
    """Stands in for a failed block while the site is being served."""
    return (
        '<div class="admonition failure" data-kodizi-problem>'
        f'<p class="admonition-title">{escape(str(problem.place))}</p>'
        f'<pre><code style="white-space: pre-wrap">{escape(str(problem))}</code></pre></div>'
    )
