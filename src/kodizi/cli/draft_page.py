"""The Markdown of a page that traces a folder's programs."""

import html
import re
from contextlib import suppress
from pathlib import Path

from kodizi.cli.titles import title_from_name
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.example import read_example

LONGEST_TITLE = 80
# The first line of a docstring or a comment, after any lines for the shell or for the encoding.
OPENING = re.compile(
    r"""(?:\s*\#(?:!|.*coding[:=]).*\n)*\s*
    (?:r?(?P<quotes>"{3}|'{3})\s*(?P<docstring>.+?)(?:(?P=quotes)|\n)|\#+(?P<comment>.+))""",
    re.VERBOSE,
)


def is_program(path: Path) -> bool:
    try:
        return path.suffix == ".py" and not read_example(path, path.name).is_module
    except Problem:  # the check will say what is wrong with it
        return True


def draft_page(course: Course, name: str, programs: dict[Path, Path]) -> str:
    """`programs` gives, for each place in the code folder, the file that will be there."""
    parts = [f"# {_as_text(title_from_name(name, course.language))}"]
    for place in sorted(programs, key=_natural_order):
        parts.append(f"## {_as_text(_title(programs[place], course.language))}")
        parts.append(f'```python exec="on" trace="on" file={_quoted(course, place)}\n```')
    return "\n\n".join(parts) + "\n"


def _natural_order(path: Path) -> list[list[str | int]]:
    """`2.py` comes before `10.py`, and `ornek.py` before `ornek2.py`."""
    names = (re.split(r"(\d+)", part.casefold()) for part in path.with_suffix("").parts)
    return [[int(part) if odd % 2 else part for odd, part in enumerate(name)] for name in names]


def _title(path: Path, language: str) -> str:
    with suppress(Problem):
        if opening := OPENING.match(read_example(path, path.name).listing):
            title = (opening["docstring"] or opening["comment"]).strip(" \t#=-*.:")
            if 0 < len(title) <= LONGEST_TITLE:
                return title
    return title_from_name(path.stem, language)


def _as_text(title: str) -> str:
    return re.sub(r"[\\`*_\[\]{}#$]", r"\\\g<0>", html.escape(title, quote=False))


def _quoted(course: Course, place: Path) -> str:
    name = place.relative_to(course.code_dir).as_posix()
    if unfit := re.search(r'["`\\\n]', name):
        cause = f"a block cannot name a file with {unfit[0]!r} in its path. Rename it."
        raise Problem(Place(name, 1), cause)
    return f'"{name}"'
