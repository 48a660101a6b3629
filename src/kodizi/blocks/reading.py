"""Turns the fences and inline values of a page into blocks."""

import pkgutil
import re
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from markdown_exec import MARKDOWN_EXEC_AUTO, formatters

from kodizi.blocks import kinds
from kodizi.blocks.block import Block, FenceBlock
from kodizi.blocks.exercise import ExerciseBlock
from kodizi.blocks.output import OutputBlock
from kodizi.blocks.value import ValueBlock
from kodizi.course.problems import Place, Problem, closest
from kodizi.course.settings import Course
from kodizi.document.exercise_containers import Container, find_containers
from kodizi.document.options import read_options, split_header
from kodizi.document.page import Fence, Inline, scan

PYTHON = ("python", "py", "python3")
KINDS = [module.name for module in pkgutil.iter_modules(kinds.__path__)]
RUNNING_OPTIONS = ["exec", "file", *KINDS]


class Found(NamedTuple):
    source: Fence | Inline
    place: Place
    block: Block | Problem


def find_blocks(course: Course, lines: Sequence[str], places: Sequence[Place]) -> list[Found]:
    found = []
    session = ""
    taken: set[int] = set()  # lines whose fences and inline values are an exercise's own
    for source in _sources(lines):
        if source.start in taken:
            continue
        place = places[source.start]
        block: Block | Problem | None
        try:
            if isinstance(source, Container):
                block = ExerciseBlock(course, source, lines, places, session)
            elif isinstance(source, Inline):
                block = ValueBlock(course, source, place, session)
            elif block := _fence_block(course, source, places):
                session = block.session or session
        except Problem as problem:
            block = problem.shown_at(place)
        if isinstance(source, Container):  # only its first line is the block's to replace
            taken = set(range(source.start, source.end))
            taken -= block.illustrations if isinstance(block, ExerciseBlock) else set()
            columns = len(source.prefix), len(lines[source.start])
            source = Inline(source.start, columns, source.word, "")
        if block:
            found.append(Found(source, place, block))
    return found


def _sources(lines: Sequence[str]) -> list[Fence | Inline | Container]:
    return sorted([*scan(lines), *find_containers(lines)], key=lambda source: source.start)


def _fence_block(course: Course, fence: Fence, places: Sequence[Place]) -> FenceBlock | None:
    place = places[fence.start]
    language, text = split_header(fence.header)
    names = re.findall(r"\w+", re.sub(r"""(".*?"|'.*?')""", "", text).lower())
    if language not in PYTHON:
        looks_like_python = language not in formatters and closest(language, PYTHON)
        if (looks_like_python and "exec" in names) or (
            language in ("exec", *KINDS) and "=" in text
        ):
            raise Problem(place, f"'{language}' is not a language that runs. Write 'python'.")
        return None
    is_automatic = language in MARKDOWN_EXEC_AUTO
    if not (is_automatic or any(closest(name, RUNNING_OPTIONS, 0.74) for name in names)):
        return None

    options = read_options(text, place)
    if "exec" not in options and not is_automatic:
        options.allow_only({*OutputBlock.OPTIONS, *KINDS, "browser"})
        raise Problem(place, 'this block would not run. Add exec="on".')
    if not options.flag("exec", default=True):
        return None
    if not fence.is_closed:
        raise Problem(
            place, f"this block never ends. Close it with {fence.marker}, indented alike."
        )
    kind: type[FenceBlock] = OutputBlock
    for name in KINDS:
        if name in options and not options.flag(name):
            del options[name]
        elif name in options:
            kind = import_module(f"{kinds.__name__}.{name}").BLOCK
    if kind is OutputBlock:
        options.allow_only({*kind.OPTIONS, *KINDS})  # so that a mistyped kind is suggested
    return kind(course, options, fence.body, places[fence.start + 1 : fence.end - 1])
