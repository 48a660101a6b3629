"""A homework exercise as `<kodizi-exercise>`. It is given only what may be published."""

from fractions import Fraction
from typing import Any, NamedTuple

from kodizi.course.settings import Course
from kodizi.exercises.html import Pieces, QuestionHtml, html
from kodizi.exercises.reading import Exercise
from kodizi.messages import translator
from kodizi.run.jobs import job_settings


class Public(NamedTuple):
    """`Homework` in web/src/exercise/data.ts explains the three in the middle."""

    listings: list[str]
    numeric: list[bool]
    choices: list[str]
    variants: list[dict[str, str]]
    suite: object  # of the open tests


class HomeworkHtml(QuestionHtml):
    def __init__(
        self, exercise: Exercise, public: Public, version: str, points: Fraction, course: Course
    ) -> None:
        values = public.variants[0]
        if exercise.is_dealt:  # nobody must work on numbers that are not their own
            values = dict.fromkeys(values, "…")
        super().__init__(exercise, public.listings, values, version, course.language)
        self._public = public
        t = translator("homework", course.language)
        written = f"{float(points):.8g}".replace(".", job_settings(course)["decimal"])
        worth = t("one_point") if points == 1 else t("points", points=written)
        self._caption = f"{self._t(f'kind_{exercise.kind}')} · {worth}"
        self._attributes = html(' data-points="{}"', f"{float(points):.8g}")

    def _help(self) -> Pieces:
        yield from ()

    def _data(self) -> dict[str, Any]:
        listings, numeric, choices, variants, suite = self._public
        homework = {"numeric": numeric, "choices": choices, "variants": variants}
        data: dict[str, Any] = {"homework": homework, "suite": suite}
        if self._exercise.kind == "parsons":
            data["distractors"] = [None] * len(listings[0].split("\n"))
        return data
