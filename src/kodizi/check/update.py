"""Rewrites expected outputs in place, and leaves every other byte of the file as it was."""

import tokenize
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kodizi.blocks.block import FenceBlock
from kodizi.blocks.file import ProgramFile
from kodizi.check.checker import Case, Checker
from kodizi.course.problems import Problem
from kodizi.messages import interface_language
from kodizi.run.verdict import check_run, comparable
from kodizi.runtime.protocol import printed

HEADING = {"tr": "# Beklenen çıktı:", "en": "# Expected output:"}


class Edit(NamedTuple):
    file: str
    after: int  # the line of the heading; 0 to add one at the end of the file
    replaced: int  # how many lines below it go
    output: tuple[str, ...]


def update_outputs(checker: Checker, cases: list[Case]) -> list[str]:
    """Returns the files that it changed. An example that fails in another way is left alone."""
    edits = sorted(set(_edits(checker, cases)), reverse=True)  # from the end, so lines keep still
    heading = HEADING[interface_language(checker.course.language)]
    changed = [
        edit.file for edit in edits if _apply(checker.course.root / edit.file, edit, heading)
    ]
    return sorted(set(changed))


def _edits(checker: Checker, cases: list[Case]) -> Iterator[Edit]:
    for _, block in cases:
        if not isinstance(block, FenceBlock | ProgramFile) or block.cell["kind"] != "program":
            continue
        example, result = block.example, checker.plan.unchecked_result(block)
        if result is None:
            continue
        try:
            check_run(example, result, checker.course.limits, getattr(block, "status", 0))
        except Problem:
            continue
        output, expects = comparable(printed(result)), example.expects
        if expects.output is not None and comparable("\n".join(expects.output)) != output:
            heading = example.places[expects.output_start]
            below = len(example.places) - expects.output_start - 1
            yield Edit(heading.file, heading.line, below, tuple(output))
        elif isinstance(block, ProgramFile) and not expects.is_declared:
            yield Edit(block.place.file, 0, 0, tuple(output))


def _apply(path: Path, edit: Edit, heading: str) -> bool:
    lines = path.read_bytes().splitlines(keepends=True)
    is_python = path.suffix.lower() == ".py"
    encoding = tokenize.detect_encoding(iter(lines).__next__)[0] if is_python else "utf-8"
    newline = b"\r\n" if lines[0].endswith(b"\r\n") else b"\n"
    texts = [f"# {line}".rstrip() for line in edit.output]
    if edit.after:
        prefix, hash_sign, _ = lines[edit.after - 1].partition(b"#")
        if not hash_sign:  # the example comes from a snippet, and this line only includes it
            return False
    else:
        prefix, texts = b"", ["", heading, *texts]
    start = edit.after or len(lines)
    lines[start - 1] = lines[start - 1].rstrip(b"\r\n") + newline
    encoded = [text.encode(encoding.removesuffix("-sig"), "replace") for text in texts]
    lines[start : start + edit.replaced] = [prefix + text + newline for text in encoded]
    path.write_bytes(b"".join(lines))
    return True
