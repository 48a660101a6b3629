"""Reads the comments that end an example: its input, and the output or error that it expects."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

from kodizi.course.problems import Place, Problem, closest

HEADINGS = {
    "Beklenen çıktı:": "output",
    "Expected output:": "output",
    "Girdi:": "input",
    "Input:": "input",
    "Beklenen hata:": "error",
    "Expected error:": "error",
    "Çıktı değişken": "varies",
    "Output varies": "varies",
}
# Not headings, but nobody ends an example with them for another reason.
LOOKALIKES = {
    "çikti": "Beklenen çıktı:",
    "beklenen": "Beklenen çıktı:",
    "beklenen sonuç": "Beklenen çıktı:",
    "output": "Expected output:",
    "expected": "Expected output:",
    "expected result": "Expected output:",
}
REMARK = re.compile(r"\s*(\([^()]*\)|\[[^\[\]]*\])")


@dataclass
class Expectations:
    start: int  # the index of the first line that is not code
    answers: list[str] = field(default_factory=list)
    output: list[str] | None = None
    output_start: int = 0  # the index of its heading
    error: str | None = None
    varies: bool = False

    @property
    def is_declared(self) -> bool:
        return self.output is not None or self.error is not None or self.varies


def read_expectations(
    lines: Sequence[str], places: Sequence[Place], comment_lines: set[int]
) -> Expectations:
    """`comment_lines` are the indexes of lines that hold only a comment."""
    tail = len(lines)
    while tail and lines[tail - 1].strip()[:1] in ("", "#"):
        tail -= 1
    for index in sorted(comment_lines):
        if index < tail and _announces_output(lines[index]):
            raise Problem(places[index], "code follows the expected output. Move it to the end.")

    found = Expectations(len(lines))
    section: list[str] | None = None
    for index in range(tail, len(lines)):
        line = lines[index].lstrip()
        if not line or (section is None and line.startswith("#:")):
            continue
        kind, rest = _heading(line) if found.output is None else (None, "")
        if kind is None:
            if found.output is None:
                _refuse_near_miss(line, places[index], is_data=section is not None)
            if section is not None:
                section.append(line[1:].removeprefix(" ").rstrip())
            continue
        found.start = min(found.start, index)
        section = _open_section(found, kind, rest, index, places[index])
    return found


def _open_section(
    found: Expectations, kind: str, rest: str, index: int, place: Place
) -> list[str] | None:
    if kind == "error":
        if not re.fullmatch(r"[\w.]+(:.*)?", rest):
            raise Problem(place, "name the exception: `# Beklenen hata: ZeroDivisionError`.")
        found.error = rest
        return None
    if rest:
        raise Problem(place, f"'{rest}' is on the heading's line. Move it to a comment below.")
    if kind == "input":
        return found.answers
    if kind == "varies":
        found.varies = True
        return None
    if found.varies:
        raise Problem(place, "the output cannot both vary and be expected. Remove one of the two.")
    found.output, found.output_start = [], index
    return found.output


def _fold(text: str) -> str:
    """Letter case aside, in Turkish and in English, which disagree about I."""
    return " ".join(re.sub("[İIı]", "i", normalize("NFC", text)).lower().split())


FOLDED = {_fold(heading).rstrip(":"): heading for heading in HEADINGS}


def _split(line: str) -> tuple[str, str, str]:
    remark_free = REMARK.sub("", line.strip().lstrip("#"), count=1)
    title, colon, rest = remark_free.partition(":")
    return _fold(title).rstrip("."), colon, rest.strip()


def _heading(line: str) -> tuple[str | None, str]:
    title, colon, rest = _split(line)
    heading = FOLDED.get(title)
    if heading is None or (heading.endswith(":") and not colon):
        return None, ""
    if HEADINGS[heading] == "error":  # its message may hold brackets
        rest = line.partition(":")[2].strip() if ":" in rest else rest
    return HEADINGS[heading], "" if HEADINGS[heading] == "varies" else rest


def _announces_output(line: str) -> bool:
    title, colon, rest = _split(line)
    match = closest(title, FOLDED, 0.85) if colon and not rest else None
    return match is not None and HEADINGS[FOLDED[match]] == "output"


def _refuse_near_miss(line: str, place: Place, is_data: bool) -> None:
    title, colon, rest = _split(line)
    match = closest(title, FOLDED, 0.75)
    meant = FOLDED[match] if match else LOOKALIKES.get(title) if colon and not rest else None
    if meant and not (is_data and HEADINGS[meant] == "input"):
        raise Problem(place, f"'{line.strip()}' would check nothing. Did you mean '# {meant}'?")
