"""The report for the instructor, and a page of feedback for each student."""

import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown import markdown
from markupsafe import Markup

from kodizi.marking.key import Question
from kodizi.marking.marks import Failed, Mark
from kodizi.marking.notes import Note
from kodizi.marking.rows import Row, written
from kodizi.messages import interface_language, translator
from kodizi.runtime.exercises.spec import items_of

STAMP = '<meta name="generator" content="kodizi grade">'
FORMULA_OR_CODE = re.compile(r"(`+).*?\1|(?<!\\)\$\$?(?P<latex>[^$]+)\$\$?", re.DOTALL)
MOST_TESTS_LISTED = 3


class Trouble(NamedTuple):
    """How the class did on one question."""

    question: Question
    mean: Fraction | None  # of the marks that there are
    full: int
    empty: int
    remarks: list[tuple[int, int]]  # a part's number, and how many students it is for
    tests: list[tuple[str, int]]

    @property
    def ease(self) -> Fraction:
        points = self.question.block.points
        return self.mean / points if points and self.mean is not None else Fraction(2)


class Pages:
    def __init__(
        self, title: str, questions: list[Question], language: str, decimal: str, reveals: bool
    ) -> None:
        self._questions = questions
        self._templates = Environment(
            loader=PackageLoader("kodizi.marking"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters |= {"points": partial(written, decimal=decimal), "prose": _prose}
        self._templates.globals |= {
            "t": translator("marking", language),
            "language": interface_language(language),
            "stamp": Markup(STAMP),
            "title": title,
            "questions": questions,
            "most": sum(question.block.points for question in questions),
            "reveals": reveals,
            "reason": partial(_reason, language),
            "key_of": _key_of,
        }

    def write(self, folder: Path, rows: list[Row], notes: list[Note]) -> None:
        (folder / "feedback").mkdir(exist_ok=True)
        # An earlier run's page would be sent out as if it were this one's.
        for page in (folder / "feedback").glob("*.html"):
            if STAMP.encode() in page.read_bytes()[:500]:
                page.unlink()
        marked = [row for row in rows if row.marks]
        names = _file_names(marked)
        for row, name in zip(marked, names, strict=True):
            self._write(folder / "feedback" / name, "feedback.html", row=row)
        self._write(
            folder / "report.html",
            "report.html",
            rows=list(zip(marked, names, strict=True)),
            notes=notes,
            troubles=sorted((_trouble(q, marked) for q in self._questions), key=lambda t: t.ease),
            by_hand=[(q, left) for q in self._questions if (left := _left_by_hand(q, marked))],
        )

    def _write(self, path: Path, template: str, **values: object) -> None:
        html = self._templates.get_template(template).render(values)
        path.write_bytes(html.encode(errors="replace"))


def _file_names(rows: list[Row]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for row in rows:
        stem = re.sub(r"[./]", "-", row.number)
        stem += "_" * bool(re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem))  # for Windows
        seen[stem.lower()] += 1
        count = seen[stem.lower()]
        names.append(f"{stem}.{count}.html" if count > 1 else f"{stem}.html")
    return names


def _marks_of(question: Question, rows: list[Row]) -> list[tuple[Row, Mark]]:
    return [(row, mark) for row in rows for mark in row.marks if mark.question is question]


def _left_by_hand(question: Question, rows: list[Row]) -> list[tuple[Row, Mark]]:
    return [(row, mark) for row, mark in _marks_of(question, rows) if mark.share is None]


def _trouble(question: Question, rows: list[Row]) -> Trouble:
    marks = [mark for _, mark in _marks_of(question, rows)]
    points = [each for row in rows if (each := row.points(question.id)) is not None]
    tests = Counter(test for mark in marks for test in mark.failed_tests)
    return Trouble(
        question,
        sum(points, Fraction(0)) / len(points) if points else None,
        points.count(question.block.points),
        sum(mark.verdict == "empty" for mark in marks),
        Counter(number for mark in marks for number in mark.remarks).most_common(),
        tests.most_common(MOST_TESTS_LISTED),
    )


def _key_of(mark: Mark) -> str:
    values, spec = mark.deal["values"], mark.question.block.spec
    answers = [values[f"@answer {number}"] for number in range(len(mark.deal["fields"]))]
    answers += [item["code"] for _, item in items_of(spec, "answer", "parsons")]
    return "\n".join(answers) or values.get("@key", "")


def _reason(language: str, failed: Failed) -> str:
    with suppress(LookupError):
        return translator("exercise", language)(failed.reason, subject=failed.subject)
    return ""


@cache
def _prose(text: str) -> Markup:
    """The author's words. A drawn value may be in them, but never a student's text."""
    from kodizi.render.mathml import LatexError, to_mathml  # slow to import

    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        with suppress(LatexError):
            if found["latex"]:
                formulas.append(to_mathml(found["latex"], is_block=found[0].startswith("$$")))
                return f"\ufdd0{len(formulas) - 1}\ufdd0"
        return found[0]

    html = markdown(FORMULA_OR_CODE.sub(set_aside, text), extensions=["fenced_code", "tables"])
    return Markup(re.sub(r"\ufdd0(\d+)\ufdd0", lambda slot: formulas[int(slot[1])], html))
