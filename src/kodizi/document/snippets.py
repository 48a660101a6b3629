"""Includes a page's snippets with pymdownx.snippets, and keeps each line's true place."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.lines import Line, aligned, numbered

if TYPE_CHECKING:
    from pymdownx.snippets import SnippetPreprocessor

SNIPPETS = "pymdownx.snippets"


class PlacedText(str):
    """The library takes plain lines, and only selects and indents them."""

    place: Place

    def __radd__(self, indentation: str) -> "PlacedText":
        return _placed(Line(indentation + str(self), self.place))


class SnippetProblem(Problem):
    paths: list[Path]  # where the page's snippets are looked for, for the preview to watch


def include_snippets(lines: Sequence[Line], course: Course) -> Sequence[Line]:
    settings = course.extensions.get(SNIPPETS)
    if settings is None or not lines:
        return lines
    includes = [line for line in lines if "8<-" in line.text]
    if not (includes or settings.get("auto_append")):
        return lines
    from pymdownx.snippets import SnippetMissingError

    preprocessor = _preprocessor(course, settings)
    try:
        texts = preprocessor.run(list(map(_placed, lines)))  # type: ignore[no-untyped-call]
    except (SnippetMissingError, UnicodeDecodeError) as error:
        named = [line for line in includes if _target(line) in str(error)]
        problem = SnippetProblem(
            (named or includes or lines)[0].place,
            f"cannot include a snippet: {error}. Check its path, and that it is UTF-8.",
        )
        problem.paths = preprocessor.sought  # type: ignore[attr-defined]
        raise problem from None
    included: list[Line] = []
    place = lines[0].place
    for text in texts:
        # A line that was unescaped or downloaded follows the one before it.
        place = text.place if isinstance(text, PlacedText) else place._replace(line=place.line + 1)
        included.append(Line(str(text), place))
    return included


def with_optional_snippets(course: Course) -> Course:
    if SNIPPETS not in course.extensions:
        return course
    settings = {**course.extensions[SNIPPETS], "check_paths": False}
    return replace(course, extensions={**course.extensions, SNIPPETS: settings})


def _target(include: Line) -> str:
    return include.text.partition("8<")[2].strip("-\"' ")


def _placed(line: Line) -> PlacedText:
    text = PlacedText(line.text)
    text.place = line.place
    return text


def _preprocessor(course: Course, settings: dict[str, Any]) -> "SnippetPreprocessor":
    """A missing snippet is an error, a BOM is not text, and paths start at the course."""
    from markdown import Markdown
    from pymdownx.snippets import SnippetExtension, SnippetPreprocessor

    class PlacingPreprocessor(SnippetPreprocessor):
        """The library finds a file, and then parses the lines that it has chosen from it."""

        _file: str | None = None
        sought: list[Path] = []  # noqa: RUF012 (the class is made for one page)

        def get_snippet_path(self, path: str) -> str | None:
            self.sought += [Path(base, path) for base in self.base_path]
            self._file = super().get_snippet_path(path)  # type: ignore[no-untyped-call]
            return self._file

        def parse_snippets(self, lines: list[str], *arguments: Any, **options: Any) -> Any:
            file, self._file = self._file, None
            if file and not options.get("is_url"):
                whole = numbered(Path(file).read_text(self.encoding), course.name_of(Path(file)))
                stripped = [Line(text.strip(), place) for text, place in whole]
                chosen = aligned([text.strip() for text in lines], stripped)
                lines = [
                    _placed(Line(text, at.place)) for text, at in zip(lines, chosen, strict=True)
                ]
            return super().parse_snippets(lines, *arguments, **options)  # type: ignore[no-untyped-call]

    settings = {"encoding": "utf-8-sig", "check_paths": True, **settings}
    bases = settings.get("base_path", ["."])
    bases = bases if isinstance(bases, list) else [bases]
    settings["base_path"] = [str(course.root / base) for base in bases]
    extension = SnippetExtension(**settings)  # type: ignore[no-untyped-call]
    return PlacingPreprocessor(extension.getConfigs(), Markdown())  # type: ignore[no-untyped-call]
