"""Gives a page's lines as Markdown will see them: without front matter, with snippets included."""

from functools import cached_property
from typing import Any

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from mkdocs.utils.meta import get_data
from pymdownx.snippets import SnippetMissingError

from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course

EXTENSION = "pymdownx.snippets"


class Snippets:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._settings = course.extensions.get(EXTENSION)

    def expand(self, written: list[str], name: str) -> list[str]:
        text, _ = get_data("\n".join(written))
        return self.include(text.split("\n"), written, name)

    def include(self, lines: list[str], written: list[str], name: str) -> list[str]:
        if self._settings is None:
            return lines
        if not (self._settings.get("auto_append") or any("8<-" in line for line in lines)):
            return lines
        try:
            return self._preprocessor.run(lines)
        except (SnippetMissingError, UnicodeDecodeError) as error:
            includes = [(n, line) for n, line in enumerate(written, 1) if "8<-" in line]
            named = [n for n, line in includes if line.split("8<")[1].strip("-\"' ") in str(error)]
            raise Problem(
                Place(name, (named or [n for n, _ in includes] or [1])[0]),
                f"cannot include a snippet: {error}. Check its path, and that it is UTF-8.",
            ) from None

    @cached_property
    def _preprocessor(self) -> Preprocessor:
        """A missing snippet is an error, a BOM is not text, and paths start at the course."""
        settings: dict[str, Any] = {"encoding": "utf-8-sig", "check_paths": True}
        settings |= self._settings or {}
        bases = settings.get("base_path", ["."])
        settings["base_path"] = [
            str(self._course.root / base) if isinstance(base, str) else base
            for base in (bases if isinstance(bases, list) else [bases])
        ]
        md = Markdown(extensions=[EXTENSION], extension_configs={EXTENSION: settings})
        return md.preprocessors["snippet"]
