"""Makes the jobs that the runtime takes."""

from functools import cache
from pathlib import Path
from typing import Any, cast

from kodizi.course.settings import Course
from kodizi.document.example import Example
from kodizi.runtime.protocol import Cell, Job, Program

BUILD_SEED = 0


def job_settings(course: Course) -> dict[str, Any]:
    """All of a job but its cells and seed, as the browser needs it."""
    decimal, percent = _number_signs(course.language)
    return {
        "root": "/",
        "code_dir": course.name_of(course.code_dir),
        "language": course.language,
        "decimal": decimal,
        "percent": percent,
        "limits": course.limits,
    }


def make_job(course: Course, cells: list[Cell]) -> Job:
    own = {"root": str(course.root), "cells": cells, "seed": BUILD_SEED}
    return cast("Job", job_settings(course) | own)


def make_program(course: Course, example: Example, path: Path | None, trace: bool) -> Program:
    """An example in a fence runs as if it were `main.py` in the code folder."""
    path = path or course.code_dir / "main.py"
    return {
        "kind": "program",
        "code": example.listing,
        "path": course.name_of(path),
        "cwd": course.name_of(path.parent) if path.parent.is_dir() else ".",
        "answers": example.expects.answers,
        "trace": trace,
        "notes": [note for note, _ in example.notes()] if trace else [],
    }


@cache
def _number_signs(language: str) -> tuple[str, str]:
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    try:
        locale = Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):  # Material has a few languages that Babel lacks
        locale = Locale("en")
    pattern = locale.percent_formats[None]
    return get_decimal_symbol(locale), f"{pattern.prefix[0]}#{pattern.suffix[0]}"
