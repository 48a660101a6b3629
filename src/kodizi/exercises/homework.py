"""An exercise on a page with `homework: true`, which publishes its question and no key."""

import json
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from kodizi.blocks.block import ContainerBlock, Passage
from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.document.nodes import Container, Prose, walk
from kodizi.exercises.block import ExerciseBlock
from kodizi.exercises.homework_html import HomeworkHtml, Public
from kodizi.exercises.html import parsons_lines
from kodizi.exercises.reading import CHOICES
from kodizi.render.page import Page
from kodizi.run.fingerprints import digest
from kodizi.runtime.exercises.spec import Deal, Prepared, items_of
from kodizi.runtime.protocol import Result

# All else is the key, so that a new kind of part is secret until it is listed here.
PUBLIC_TEXT = {"", "number", "predict", *CHOICES}
PUBLIC_CODE = {"starter", "tests", "output", "trace"}
OWN_COLUMNS = ("number", "name", "total")  # of grades.csv


class PracticeBlock(ExerciseBlock):
    """An exercise on a page that does not say whether it is homework."""

    @classmethod
    def on_page(cls, meta: Mapping[str, object]) -> type[ContainerBlock]:
        if "homework" not in meta:
            return cls
        return ExerciseBlock if meta["homework"] is False else HomeworkBlock

    def __init__(self, course: Course, container: Container, session: str) -> None:
        super().__init__(course, container, session)
        places = [part.place for _, part in self.exercise.numbered("secret")]
        if "points" in self.exercise.options:
            places.append(self.exercise.options.places["points"])
        if places:
            raise Problem(
                places[0],
                "`points` and @secret are for homework, and this page would publish its answers. "
                "Write `homework: true` in its front matter, or `homework: false` to publish them.",
            )


class HomeworkBlock(ExerciseBlock):
    def __init__(self, course: Course, container: Container, session: str) -> None:
        super().__init__(course, container, session)
        exercise = self.exercise
        if self.id in OWN_COLUMNS:
            message = f"grades.csv has a column '{self.id}' already. Give this exercise another id."
            raise Problem(self.id_place, message)
        written = exercise.options.get("points", "1")
        if not re.fullmatch(r"[0-9]{1,6}([.,][0-9]{1,2})?", written):
            raise Problem(
                exercise.options.places["points"],
                f"`points` cannot be '{written}'. Write a number such as 10 or 2.5.",
            )
        self.points = Fraction(written.replace(",", "."))
        self.spec["homework"] = True
        self.runs_in_browser = False  # its job needs the key
        # A block in the key must not run as the page's: it could join a session or write a file.
        self.content = [node for _, part in exercise.numbered(*PUBLIC_TEXT) for node in part.nodes]
        if exercise.is_dealt:
            assert self.cell["kind"] == "call"
            self.cell["function"] = "kodizi.runtime.exercises.variants:prepare_variants"

    def check(self, result: Result) -> None:
        super().check(result)
        variants = self.public(result["value"]).variants
        if self.exercise.is_dealt and all(each == variants[0] for each in variants):
            message = "every student would get the same question. Show the drawn numbers in it."
            raise Problem(self.place, message)

    def compose(self, result: Result, page: Page) -> Iterator[Markup | Passage]:
        public = self.public(result["value"])
        version = self.version(result["value"])
        return HomeworkHtml(self.exercise, public, version, self.points, self.course).element()

    def deals(self, prepared: Prepared) -> list[Deal]:
        """One, or one for each variant."""
        return prepared.get("variants", [prepared["deal"]])

    def public(self, prepared: Prepared) -> Public:
        fields, parts = prepared["deal"]["fields"], self.exercise
        prose = (node for node in walk(self.content) if isinstance(node, Prose))
        shown = [value.field for node in prose for value in node.values]
        shown += [f"@tolerance {number}" for number in range(len(fields))]
        listings = [item["code"] for _, item in items_of(self.spec, *PUBLIC_CODE - {"tests"})]
        if parts.kind == "parsons":
            listings.append("\n".join(line for line, _ in parsons_lines(self.spec)))
        # Marking has to know which program an answer predicts.
        program = {"@program": _name_of(listings[0])} if "program" in self.spec else {}
        deals = self.deals(prepared)
        return Public(
            listings=listings,
            numeric=["low" in field["targets"][0] for field in fields],
            choices=[_name_of(part.text) for _, part in parts.numbered(*CHOICES)],
            variants=[{name: deal["values"][name] for name in shown} | program for deal in deals],
            suite=prepared.get("open_suite"),
        )

    def version(self, prepared: Prepared) -> str:
        """Of the question alone. A digest of the key would let students try answers against it."""
        public, exercise = self.public(prepared), self.exercise
        basis: list[Any] = [exercise.kind, exercise.select == "all", public.listings]
        basis += [part.text.split() for _, part in exercise.numbered(*PUBLIC_TEXT)]
        return digest(json.dumps([*basis, public.variants]).encode())[:16]


def _name_of(text: str) -> str:
    return digest(" ".join(text.split()).encode())[:8]
