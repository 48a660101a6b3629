"""What all executed blocks have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple
from unicodedata import normalize

from markdown import Markdown
from markupsafe import Markup

from kodizi.blocks.session import Membership, Step
from kodizi.course.files import find_inside
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.example import Example, parse_example, read_example
from kodizi.document.nodes import Container, Fence, Node
from kodizi.document.options import Options
from kodizi.render.page import Page
from kodizi.run.fingerprints import digest
from kodizi.runtime.protocol import Cell, Result


class Block(ABC):
    place: Place
    cell: Cell
    session = ""  # blocks that share one run in one process, in the order of the menu
    id = ""  # no two blocks of a course may claim the same
    saved_as = ""  # the key of what students make in it
    runs_in_browser = False  # students can run it, so Pyodide has to agree with the build

    @abstractmethod
    def check(self, result: Result) -> None:
        """Raises a Problem unless the result is fit to publish."""

    def shown_value(self, result: Result) -> object:
        """The part of a call's value that must be the same in the build and in the browser."""
        return result.get("value")


class Passage(NamedTuple):
    """Some of the author's Markdown, to be shown inside a block."""

    nodes: Sequence[Node]
    values: Mapping[str, str]  # the text of each of its inline values
    can_change: bool  # the browser may put in other values


class ContainerBlock(Block):
    """`/// NAME`. It computes the inline values in it; other blocks in it are the page's."""

    NAME: ClassVar[str]
    id_place: Place  # its id is its anchor in the page
    content: Sequence[Node]  # all in it that is Markdown

    @abstractmethod
    def __init__(self, course: Course, container: Container, session: str) -> None:
        """`session` is that of the nearest block above."""

    @classmethod
    def on_page(cls, meta: Mapping[str, object]) -> type["ContainerBlock"]:
        """The kind that it is on a page with this front matter."""
        return cls

    @abstractmethod
    def compose(self, result: Result, page: Page) -> Iterator[Markup | Passage]:
        """Each run of HTML begins with a block-level tag, so that it gets no paragraph."""


class FenceBlock(Block):
    """A fence, whose example is its body or the file that it names."""

    NAME: ClassVar[str]  # the option that picks this kind, as in trace="on"
    OPTIONS: ClassVar[set[str]] = {"exec", "file", "id"}
    membership: Membership | None = None  # if students can run it in a session

    def __init__(self, course: Course, fence: Fence, options: Options) -> None:
        options.allow_only(self.OPTIONS)
        self.course, self.options, self.place = course, options, options.place
        self.path: Path | None = None
        self.example: Example
        if "file" in options:
            if any(line.text.strip() for line in fence.body):
                raise Problem(self.place, "this block has both `file` and a body. Keep one.")
            self.path = find_inside(course.code_dir, options["file"], self.place)
            if not self.path.is_file():
                raise Problem(self.place, f"'{options['file']}' is a folder. Name a file in it.")
            self.example = read_example(self.path, course.name_of(self.path))
        else:
            body, places = zip(*fence.body or [("", self.place)], strict=True)
            self.example = parse_example(body, places)
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Reads the options and sets `cell`."""

    def render(self, result: Result, page: Page, md: Markdown) -> str | list[str]:
        """The HTML that takes the fence's place, in one piece or several."""
        raise NotImplementedError

    def refuse_expectations(self, what: str) -> None:
        """For code whose output nothing compares. A file's is checked with the file."""
        if (
            self.path is None
            and self.example.expects.start < len(self.example.lines)
            and self.example.listing
        ):
            raise Problem(
                self.example.lines[self.example.expects.start].place,
                f"nothing would check this, because {what} has no input or output. Remove it.",
            )

    @property
    def step(self) -> Step:
        """How the browser runs it ahead of a later block of its session."""
        cell = self.cell.copy()
        if cell["kind"] == "program":
            cell.update({"trace": False, "notes": [], "in_session": True})
        step: Step = {"cell": cell, "mayFail": bool(self.example.expects.error)}
        if self.runs_in_browser:
            step["key"] = self.saved_as
        return step

    @property
    def key(self) -> str:
        """What a student's saved work belongs to."""
        if self.options.get("id"):
            return f"id:{self.options['id']}"
        if self.path:
            return (
                f"file:{normalize('NFC', self.path.relative_to(self.course.code_dir).as_posix())}"
            )
        text = "\n".join(filter(None, [self.session, self.example.listing]))
        return f"source:{digest(text.encode())}"
