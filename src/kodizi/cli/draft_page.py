"""The Markdown of a page that traces a folder's programs."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, takewhile
from pathlib import Path

from kodizi.cli.titles import title_from_name
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course
from kodizi.document.example import read_example
from kodizi.site.order import by_number

LONGEST_TITLE = 80
# Lines for the shell, the editor or the record: "Yazar: …", "Date: …", "(c) 2024", a file's name.
NO_TITLE = re.compile(
    r"!|.*coding[:=]|(vim|type|noqa|pylint|ruff):|@\w|\(c\)|©|copyright\b|spdx-"
    r"|created on\b|\S+\.py$"
    r"|(yazar|yazan|haz[ıi]rlayan|öğrenci|ad soyad|numara|tarih|sürüm|lisans|ders|dosya|e-?posta"
    r"|authors?|name|date|version|licen[cs]e|course|file|e-?mail)\s*:",
    re.IGNORECASE,
)
RULE = re.compile(r"^[-=*#_~\s]+|\s[-=*#_~]+$|[-=*#_~]{2,}$")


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
    return [by_number(part.casefold()) for part in path.with_suffix("").parts]


def _title(path: Path, language: str) -> str:
    with suppress(Problem):
        title = _first_sentence(_opening_lines(read_example(path, path.name).listing))
        if 0 < len(title) <= LONGEST_TITLE:
            return title
    return title_from_name(path.stem, language)


def _opening_lines(source: str) -> Iterator[str]:
    """The comments and the docstring before the code. An empty line ends a paragraph."""
    lines = source.split("\n")
    comments = list(takewhile(lambda line: line.strip()[:1] in ("", "#"), lines))
    rest = "\n".join(lines[len(comments) :])
    docstring = re.match(r"""r?("{3}|'{3})(.*?)\1""", rest, re.DOTALL)
    for line in [*(docstring[2].split("\n") if docstring else []), "", *comments]:
        text = RULE.sub("", line.strip()).strip()
        yield "" if NO_TITLE.match(text) else text


def _first_sentence(lines: Iterator[str]) -> str:
    first, *rest = [*takewhile(bool, dropwhile(lambda line: not line, lines))] or [""]
    # A line that begins with a small letter goes on with the sentence.
    text = " ".join([first, *takewhile(lambda line: not line[0].isupper(), rest)])
    return re.split(r"(?<=[^\W\d_]{2})\.\s", text)[0].rstrip(".: ")


def _as_text(title: str) -> str:
    return re.sub(r"[\\`*_\[\]{}#$]", r"\\\g<0>", html.escape(title, quote=False))


def _quoted(course: Course, place: Path) -> str:
    name = place.relative_to(course.code_dir).as_posix()
    if unfit := re.search(r'["`\\\n]', name):
        cause = f"a block cannot name a file with {unfit[0]!r} in its path. Rename it."
        raise Problem(Place(name, 1), cause)
    return f'"{name}"'
