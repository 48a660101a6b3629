"""An example: ordinary Python, with notes and expectations in its comments."""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kodizi.course.files import read_text
from kodizi.course.problems import Place
from kodizi.document.expectations import Expectations, read_expectations
from kodizi.document.lines import Line
from kodizi.document.notes import Comment, read_notes
from kodizi.runtime.protocol import Note

ANSWER_SUFFIXES = (".girdi", ".input", ".in", ".stdin", ".girdi.txt", ".input.txt", ".in.txt")
READS_INPUT = re.compile(r"\binput\s*\(|\bstdin\b")
MODULE_STATEMENTS = (
    *(ast.Import, ast.ImportFrom),
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef),
    *(ast.Assign, ast.AnnAssign, ast.AugAssign),
)


@dataclass(frozen=True)
class Example:
    listing: str  # what students read and what runs: no notes, no expectations
    expects: Expectations
    comments: list[Comment]  # those that start with `#:`
    listing_places: list[Place]
    lines: Sequence[Line]  # as written

    def place_of(self, listing_line: int) -> Place:
        known = 0 < listing_line <= len(self.listing_places)
        return self.listing_places[listing_line - 1] if known else self.lines[0].place

    def notes(self) -> list[tuple[Note, Place]]:
        with warnings.catch_warnings(action="ignore"):
            return read_notes(self.comments, self.listing)

    @property
    def is_module(self) -> bool:
        try:
            with warnings.catch_warnings(action="ignore"):
                body = ast.parse(self.listing).body
        except (SyntaxError, RecursionError):
            return False
        return not self.expects.is_declared and all(map(_only_defines, body))


def read_example(path: Path, name: str) -> Example:
    lines = read_text(path, name).split("\n")
    example = parse_example(lines, [Place(name, number + 1) for number in range(len(lines))])
    if not example.expects.answers and READS_INPUT.search(example.listing):
        for file in answer_files(path)[:1]:
            example.expects.answers_file = str(Path(name).with_name(file.name).as_posix())
            example.expects.answers = read_text(file, example.expects.answers_file).splitlines()
    return example


def answer_files(program: Path) -> list[Path]:
    """`selam.girdi` beside `selam.py` holds what is typed, as some checkers have it."""
    return [file for suffix in ANSWER_SUFFIXES if (file := program.with_suffix(suffix)).is_file()]


def parse_example(lines: Sequence[str], places: Sequence[Place]) -> Example:
    columns = _comment_columns(lines)
    alone = {index for index, column in columns.items() if not lines[index][:column].strip()}
    expects = read_expectations(lines, places, alone)
    kept: list[tuple[str, Place]] = []
    comments: list[Comment] = []
    last_code_line = 0
    for index, line in enumerate(lines[: expects.start]):
        start = _note_start(line, columns.get(index))
        code = line if start is None else line[:start].rstrip()
        if code.strip() or (kept and start is None):
            kept.append((code, places[index]))
            if code.strip() and index not in alone:
                last_code_line = len(kept)
        if start is not None:
            comments.append((last_code_line, line[start + 2 :].strip(), places[index]))
    while kept and not kept[-1][0].strip():
        kept.pop()
    written = list(map(Line, lines, places)) or [Line("", places[0])]
    listing = "\n".join(code for code, _ in kept)
    return Example(listing, expects, comments, [place for _, place in kept], written)


def _note_start(line: str, comment_column: int | None) -> int | None:
    if comment_column is None:
        return None
    if line.startswith("#:", comment_column):
        return comment_column
    after_comment = line.find(" #:", comment_column)
    return after_comment + 1 if after_comment >= 0 and line[:comment_column].strip() else None


def _comment_columns(lines: Sequence[str]) -> dict[int, int]:
    """Where each line's comment starts. Python's tokenizer knows a `#` inside a string."""
    source = "\n".join(lines)
    columns: dict[int, int] = {}
    if "#" in source:
        with suppress(tokenize.TokenError, SyntaxError):  # running it reports that
            for token in tokenize.generate_tokens(io.StringIO(source).readline):
                if token.type == tokenize.COMMENT:
                    columns[token.start[0] - 1] = token.start[1]
    return columns


def _only_defines(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, MODULE_STATEMENTS) or type(node).__name__ == "TypeAlias"
