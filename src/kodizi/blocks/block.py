"""What all executed blocks have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar
from unicodedata import normalize

from markdown import Markdown

from kodizi.course.files import find_inside
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.example import Example, parse_example, read_example
from kodizi.document.options import Options
from kodizi.render.page import Page
from kodizi.run.fingerprints import digest
from kodizi.runtime.protocol import Cell, Result


class Block(ABC):
    place: Place
    cell: Cell
    session = ""  # blocks that share one run in one process, in the order of the pages
    id = ""  # no two blocks of a course may claim the same
    runs_in_browser = False  # students can run it, so Pyodide has to agree with the build

    @abstractmethod
    def check(self, result: Result) -> None:
        """Raises a Problem unless the result is fit to publish."""

    def shown_value(self, result: Result) -> object:
        """The part of a call's value that must be the same in the build and in the browser."""
        return result.get("value")

    def render(self, result: Result, page: Page, md: Markdown) -> str:
        """HTML as `Markup`, or a plain string of Markdown that takes the block's place."""
        raise NotImplementedError


class FenceBlock(Block):
    """A fence, whose example is its body or the file that it names."""

    OPTIONS: ClassVar[set[str]] = {"exec", "file", "id"}

    def __init__(self, course: Course, options: Options, body: list[str], places: Sequence[Place]):
        options.allow_only(self.OPTIONS)
        self.course, self.options, self.place = course, options, options.place
        self.path: Path | None = None
        self.example: Example
        if "file" in options:
            if "".join(body).strip():
                raise Problem(self.place, "this block has both `file` and a body. Keep one.")
            self.path = find_inside(course.code_dir, options["file"], self.place)
            if not self.path.is_file():
                raise Problem(self.place, f"'{options['file']}' is a folder. Name a file in it.")
            self.example = read_example(self.path, course.name_of(self.path))
        else:
            self.example = parse_example(body, places or [self.place])
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Reads the options and sets `cell`."""

    def refuse_expectations(self, what: str) -> None:
        """For code whose output nothing compares. A file's is checked with the file."""
        if (
            self.path is None
            and self.example.expects.start < len(self.example.places)
            and self.example.listing
        ):
            raise Problem(
                self.example.places[self.example.expects.start],
                f"nothing would check this, because {what} has no input or output. Remove it.",
            )

    @property
    def key(self) -> str:
        """What a student's saved work belongs to."""
        if self.options.get("id"):
            return f"id:{self.options['id']}"
        if self.path:
            return (
                f"file:{normalize('NFC', self.path.relative_to(self.course.code_dir).as_posix())}"
            )
        return f"source:{digest(self.example.listing.encode())}"
