"""Reads the comments that end an example: its input, and the output or error that it expects."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from kodizi.course.problems import Place, Problem, closest
from kodizi.document.lines import Line
from kodizi.messages import interface_language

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

# A heading's remark says that the output varies if it has one of the first words, and no word but
# those of the two lists: "(a da değişir)" is about the program.
VARIES = "değişir değişebilir değişken değişkendir değişiklik farklı rastgele"
VARIES += " vary varies differ differs different change changes random"
ABOUT_A_RUN = """
her çalıştırmada çalıştırıldığında çalışmada seferinde seferde defasında çıktı sonuç sonuçlar
değerler sayılar süre süreler örnek örnektir olduğu için makineye bilgisayara göre sizde biraz
olur olabilir çıkar gösterir gösterebilir the output result results values numbers timing timings
may will can might each every run runs time times on from to with between your yours machine is be
sample example slightly
"""


class Headings(NamedTuple):
    """As advice and `--update` write them."""

    output: str
    input: str
    error: str
    varies: str


def headings_in(language: str) -> Headings:
    spelt = list(HEADINGS)[interface_language(language) != "tr" :: 2]
    return Headings(*(f"# {heading}" for heading in spelt))


@dataclass
class Expectations:
    start: int  # the index of the first line that is not code
    answers: list[str] = field(default_factory=list)
    answers_file: str = ""  # where they come from, if not from a comment
    # The comments under the output's heading, by index, in runs that empty lines divide.
    # The first run is the output; a later one may be more of it, or a closing comment.
    output: list[dict[int, str]] | None = None
    output_start: int = 0  # the index of its heading
    error: str | None = None
    varies: bool = False
    may_vary: bool = False  # the heading's remark has a word for that, among others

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
    section = None
    for index in range(tail, len(lines)):
        line = lines[index].lstrip()
        text = line[1:].removeprefix(" ").rstrip()
        if found.output is not None:
            if line:
                found.output[-1][index] = text
            elif found.output[-1] or len(found.output) == 1:
                found.output.append({})
        elif not line:
            section = None if found.answers else section
        elif section is not None or not line.startswith("#:"):
            kind, rest = _heading(line)
            if kind:
                found.start, section = min(found.start, index), kind if kind == "input" else None
                if _open_section(found, kind, Line(line, places[index]), rest, index) == "sample":
                    break
            else:
                _refuse_near_miss(line, places[index], is_data=section is not None)
                found.answers += [text] if section else []
    return found


def _open_section(found: Expectations, kind: str, heading: Line, rest: str, index: int) -> str:
    place = heading.place
    words = _words(" ".join([rest, *REMARK.findall(heading.text)]))
    found.may_vary = found.may_vary or bool(kind == "output" and words & _words(VARIES))
    if kind == "output" and found.may_vary and words <= _words(f"{VARIES} {ABOUT_A_RUN}"):
        found.varies = True
        return "sample"
    if kind == "error":
        if not re.fullmatch(r"[\w.]+(:.*)?", rest):
            title = heading.text.partition(":")[0]
            raise Problem(place, f"name the exception: `{title}: ZeroDivisionError`.")
        found.error = rest
    elif rest:
        raise Problem(place, f"'{rest}' is on the heading's line. Move it to a comment below.")
    elif kind == "varies":
        found.varies = True
    elif kind == "output":
        if found.varies:
            raise Problem(place, "the output cannot both vary and be expected. Remove one of them.")
        found.output, found.output_start = [{}], index
    return kind


def _fold(text: str) -> str:
    """Letter case aside, in Turkish and in English, which disagree about I."""
    return " ".join(re.sub("[İIı]", "i", normalize("NFC", text)).lower().split())


@lru_cache(8)
def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", _fold(text)))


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
