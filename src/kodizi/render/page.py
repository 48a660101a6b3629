"""What rendering knows about the page that is being converted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any

from markdown_exec import markdown_config

from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.run.memo import Remember

if TYPE_CHECKING:
    from kodizi.render.terms import Glossary

FOR_FENCES: dict[str, dict[str, Any]] = {
    "attr_list": {},
    "pymdownx.highlight": {"stripnl": False},
    "pymdownx.superfences": {"preserve_tabs": True},
}


@dataclass
class Page:
    course: Course
    name: str  # the source file, relative to the course folder
    # Stores a file with the site, under a name made from its content. Takes a suffix and the data.
    publish: Callable[[str, bytes], str]
    # Fails the build in the end, after every other problem has been found.
    report: Callable[[Problem], None]
    remember: Remember
    glossary: Callable[[], "Glossary | None"]
    written: list[str] = field(default_factory=list)  # the file's lines
    is_nested: bool = False  # converting what a block printed

    def place_of(self, text: str) -> Place:
        """The first line of the file that holds `text`; for syntax that has lost its line."""
        wanted = text.strip().partition("\n")[0]
        return Place(self.name, next((n for n, s in enumerate(self.written, 1) if wanted in s), 1))

    @contextmanager
    def nested_markdown(self, only_fences: bool = False) -> Iterator[None]:
        """Sets how markdown-exec converts output: as the page is, but keeping text as printed.

        It sets up a converter for each block, which for `only_fences` takes few extensions.
        """
        extensions: dict[str, dict[str, Any]] = {"toc": {}, **self.course.extensions}
        extensions.pop("pymdownx.snippets", None)
        for name, settings in FOR_FENCES.items():
            extensions[name] = extensions.get(name, {}) | settings
        extensions["kodizi"] = {**extensions.pop("kodizi", {}), "outer": self}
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
