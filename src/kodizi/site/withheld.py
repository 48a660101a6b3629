"""The files that only a homework's key needs, which stay out of the site."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from kodizi.blocks.block import Block, FenceBlock
from kodizi.course.privacy import Privacy
from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.document.document import Document
from kodizi.document.nodes import Container, Fence, Node
from kodizi.exercises.homework import PUBLIC_TEXT, HomeworkBlock
from kodizi.runtime.exercises.spec import items_of
from kodizi.runtime.protocol import Cell
from kodizi.site.page import CoursePage
from kodizi.site.runs import Runs
from kodizi.site.uses import Uses

KEY = "part of a homework's key"
FOR_A_KEY = "used only by a homework's key"
CODE_SPAN = re.compile(r"`([^`\n]+\.(?!py`)\w+)`")  # a data file, as a question names it


class Withheld:
    """`reasons` has the files. `problems` has the exercises whose key the site would show."""

    def __init__(
        self,
        course: Course,
        pages: Mapping[str, CoursePage],
        runs: Runs,
        privacy: Privacy,
        files: Iterable[Path],
    ) -> None:
        self._course, self._pages, self._runs = course, pages, runs
        self.reasons: dict[Path, str] = {}
        self.problems: dict[str, Problem] = {}  # by the exercise's id
        homework = [page for page in pages.values() if page.document.is_homework]
        if not homework:
            return
        self._files = list(files)
        exercises = [b for page in homework for b in page.blocks() if isinstance(b, HomeworkBlock)]
        runs.start(block for page in homework for block in page.blocks())
        keys = {path: block for block in exercises for path in self._key_files(block)}
        suspects = {path for page in homework for path in self._used_by(page)} & set(self._files)
        suspects = {path for path in suspects if not privacy.is_chosen(path)}
        public = self._public_uses() if keys or suspects else {}
        for path in keys.keys() & public.keys():
            self._refuse(keys[path], path, f"{public[path]} uses it too. Keep the key apart.")
        suspects -= public.keys() | keys.keys()
        if suspects:
            suspects -= self._read_in_browsers()
        for block in exercises if suspects or keys else ():
            needed = self._needed_by_open_tests(block)
            for path in needed & (keys.keys() | {p for p in suspects if p.suffix == ".py"}):
                remedy = "" if path in keys else ", or list the file under extra.kodizi.publish"
                cause = f"the open tests need it. Move those tests to @secret{remedy}."
                self._refuse(block, path, cause)
            suspects -= {path for path in needed if path.suffix != ".py"}
        for block in exercises:
            self._check_session(block)
        self.reasons = dict.fromkeys(suspects, FOR_A_KEY) | dict.fromkeys(keys, KEY)

    def _check_session(self, exercise: HomeworkBlock) -> None:
        """A block that students run is published with the earlier ones of its session."""
        blocks = (block for page in self._pages.values() for block in page.blocks())
        hidden = None
        for block in blocks if exercise.session else ():
            if block.session != exercise.session:
                continue
            if hidden and block.runs_in_browser:
                self.problems[exercise.id] = Problem(
                    exercise.place,
                    f"this exercise sees the names of the hidden block at {hidden.place}, which "
                    f"the block at {block.place} would publish. Give the exercise its own @setup, "
                    'or give the hidden block source="above".',
                )
            hidden = hidden or (block if _is_hidden(block) else None)

    def _refuse(self, block: HomeworkBlock, path: Path, cause: str) -> None:
        message = f"{self._course.name_of(path)} could give this homework away, and {cause}"
        self.problems[block.id] = Problem(block.place, message)

    def _key_files(self, block: HomeworkBlock) -> set[Path]:
        """Those that hold a part of the key, through `file=` or a snippet."""
        names, paths = set[str](), set[Path]()
        for part, path in zip(block.exercise.parts, block.paths, strict=True):
            # The file of a predicted program ends in its output, and a label's line has its value.
            if part.word not in ("", "starter", "tests"):
                nodes = [] if part.word in PUBLIC_TEXT else [*part.nodes, part.fence]
                names |= {line.place.file for node in nodes if node for line in node.lines}
                names.add(part.place.file)
                paths |= {path} if path else set()
        own = next(name for name, page in self._pages.items() if block in page.blocks())
        return paths | {self._course.root / name for name in names - {own}}

    def _used_by(self, page: CoursePage) -> set[Path]:
        uses = self._uses()
        uses.add_page(page)
        # A build that fails has written its files too.
        failed = (s.written for s, reading in page.readings.items() if isinstance(reading, Problem))
        uses.add_code("\n".join(failed), self._course.code_dir)
        return uses.named.union(*map(self._read_by, page.blocks()))

    def _public_uses(self) -> dict[Path, str]:
        """What the rest of the site names, each with a page that does."""
        found: dict[Path, str] = {}
        uses = self._uses()
        for name, page in self._pages.items():
            if page.document.is_homework:
                self._add_questions(page, uses)
            else:
                uses.add_page(page)
            named = uses.named | {self._course.root / name}
            found |= dict.fromkeys(named - found.keys(), name)
        uses.add_settings()
        return dict.fromkeys(uses.named, "mkdocs.yml") | found

    def _add_questions(self, page: CoursePage, uses: Uses) -> None:
        nodes = tuple(_shown(page, page.document.nodes))
        shown = Document(page.document.name, page.document.meta, (), nodes)
        names = (name for node in nodes for name in CODE_SPAN.findall(node.written))
        texts = [f'"{name}"' for name in names]
        texts += [node.written for node in nodes if isinstance(node, Fence)]
        for block in page.blocks():
            if isinstance(block, HomeworkBlock):
                listed = ("starter", "output", "trace", "parsons", "distractor")
                texts += [item["code"] for _, item in items_of(block.spec, *listed)]
        uses.add_links_and_code(shown, texts)

    def _read_in_browsers(self) -> set[Path]:
        blocks = [b for page in self._pages.values() for b in page.blocks() if b.runs_in_browser]
        self._runs.start(blocks)
        return set[Path]().union(*map(self._read_by, blocks))

    def _needed_by_open_tests(self, block: HomeworkBlock) -> set[Path]:
        """What they name, and the data that a right answer reads under them."""
        uses = self._uses()
        for _, tests in items_of(block.spec, "tests"):
            uses.add_code(tests["code"], self._course.code_dir)
        read: list[str] = []
        for _, answer in items_of(block.spec, "answer", "parsons"):
            with suppress(Problem):  # its own page reports it
                suite = self._runs.result(block)["value"]["open_suite"]
                cell: Cell = {
                    "kind": "call",
                    "function": "kodizi.runtime.exercises.grading:grade",
                    "arguments": {"code": answer["code"], "suite": suite},
                }
                read = self._runs.runner.files([cell]).read
        return uses.named | {self._course.root / n for n in read if not n.endswith(".py")}

    def _read_by(self, block: Block) -> set[Path]:
        return {self._course.root / name for name in self._runs.files(block).read}

    def _uses(self) -> Uses:
        return Uses(self._course, self._files)


def _shown(page: CoursePage, nodes: Sequence[Node]) -> Iterator[Node]:
    """What students read or run. A block that hides its source may be working out the answers."""
    for node in nodes:
        reading = page.readings.get(node) if isinstance(node, Fence | Container) else None
        if isinstance(reading, HomeworkBlock):
            yield from _shown(page, reading.content)
        elif isinstance(reading, Problem):
            continue
        elif isinstance(node, Container):
            yield from _shown(page, node.children)
        elif not _is_hidden(reading):
            yield node


def _is_hidden(block: object) -> bool:
    return isinstance(block, FenceBlock) and not (
        block.runs_in_browser or "source" in block.options
    )
