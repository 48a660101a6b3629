"""Rewrites expected outputs, and leaves every other byte of their files as it was."""

import tokenize
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kodizi.blocks.block import FenceBlock
from kodizi.blocks.file import ProgramFile
from kodizi.check.checker import Case, Checker
from kodizi.course.files import write_whole
from kodizi.course.problems import Place, Problem
from kodizi.document.expectations import headings_in
from kodizi.document.lines import Line
from kodizi.run.comparison import comparable, find_mismatch
from kodizi.run.verdict import check_run
from kodizi.runtime.protocol import printed

CHANGED = "it was saved while its examples ran. Run the command again."


class Edit(NamedTuple):
    heading: Line | None  # None to add one at the end of the file
    replaced: tuple[Line, ...]  # all that lies between the heading and the output's last line
    output: tuple[str, ...]


def update_outputs(checker: Checker, cases: list[Case]) -> Iterator[str]:
    """Says what it did to each file. An example that fails in another way is left alone."""
    root = checker.course.root
    examples = [c.block.example for c in cases if isinstance(c.block, FenceBlock | ProgramFile)]
    lines: dict[str, list[Line]] = {}
    for line in (line for example in examples for line in example.lines):
        lines.setdefault(line.place.file, []).append(line)
    saved = {name: (root / name).read_bytes() for name in lines if (root / name).is_file()}
    checker.start([case for case in cases if case.block])
    edits: dict[str, set[Edit]] = {}
    for name, edit in filter(None, map(_edit, cases)):
        edits.setdefault(name, set()).add(edit)
    heading = headings_in(checker.course.language).output
    for name in sorted(edits.keys() & saved.keys()):
        path = root / name
        try:
            data = _edited(path, saved[name], lines[name], edits[name], heading)
            if path.read_bytes() != saved[name]:
                raise Refusal(CHANGED)
            write_whole(path, data)
            yield f"Updated {name}"
        except Refusal as refusal:
            yield f"Left {name} as it was: {refusal}"
        except OSError as error:
            yield f"Left {name} as it was: it cannot be written ({error.strerror})."


class Refusal(Exception):
    """Why a file cannot be updated, and what to do."""


def _edit(case: Case) -> tuple[str, Edit] | None:
    block = case.block
    if not isinstance(block, FenceBlock | ProgramFile) or block.cell["kind"] != "program":
        return None
    example, result = block.example, case.build.runs.unchecked_result(block)
    if result is None:
        return None
    try:
        check_run(example, result, case.build.course, getattr(block, "status", 0))
    except Problem:
        return None
    if mismatch := find_mismatch(example.expects, result):
        start = example.expects.output_start
        heading, *replaced = example.lines[start : max(mismatch.expected, default=start) + 1]
        return heading.place.file, Edit(heading, tuple(replaced), tuple(mismatch.actual))
    if isinstance(block, ProgramFile) and not example.expects.is_declared:
        return block.place.file, Edit(None, (), tuple(comparable(printed(result))))
    return None


def _edited(path: Path, saved: bytes, read: list[Line], edits: set[Edit], heading: str) -> bytes:
    rows = saved.splitlines(keepends=True)
    is_python = path.suffix.lower() == ".py"
    encoding = tokenize.detect_encoding(iter(rows).__next__)[0] if is_python else "utf-8"
    encoding = encoding.removesuffix("-sig")
    if path.suffix == ".ipynb":
        raise Refusal("the block is in a notebook. Change its expected output there.")
    for text, place in read:
        row = b"".join(rows[place.line - 1 : place.line]).decode(encoding, "replace")
        if "8<-" not in row and not row.rstrip().endswith(text.strip()):
            raise Refusal(CHANGED)
    places = [edit.heading.place for edit in edits if edit.heading]
    if len(set(places)) < len(places):
        raise Refusal("two blocks show one example, and print different things. Make them agree.")
    newline = b"\r\n" if rows[0].endswith(b"\r\n") else b"\n"
    # From the end, so that the lines above keep their numbers.
    for edit in sorted(edits, key=lambda edit: -edit.heading.place.line if edit.heading else 0):
        texts = [f"# {line}".rstrip() for line in edit.output]
        if edit.heading:
            start, prefix = (
                edit.heading.place.line,
                rows[edit.heading.place.line - 1].partition(b"#")[0],
            )
            prefix = prefix.removeprefix(BOM_UTF8)
            _require_together(edit.heading.place, edit.replaced)
        else:
            start, prefix, texts = len(rows), b"", ["", heading, *texts]
        rows[start - 1] += b"" if rows[start - 1].endswith((b"\n", b"\r")) else newline
        new = [prefix + _encoded(text, encoding) + newline for text in texts]
        rows[start : start + len(edit.replaced)] = new
    return b"".join(rows)


def _require_together(heading: Place, replaced: tuple[Line, ...]) -> None:
    for number, (_, place) in enumerate(replaced, heading.line + 1):
        if place != (heading.file, number):
            raise Refusal(f"the expected output at {heading} comes from {place}. Change it there.")


def _encoded(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        letter = f"U+{ord(text[error.start]):04X}"
        raise Refusal(
            f"the output has {letter}, which the file's encoding ({encoding}) lacks. "
            "Save it as UTF-8, without its `coding` line."
        ) from None
