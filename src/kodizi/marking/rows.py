"""A student's row of marks: the automatic ones, and over them those entered by hand."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from kodizi.marking.hand_in import HandIn
from kodizi.marking.marks import Mark
from kodizi.run.fingerprints import digest


@dataclass
class Row:
    number: str
    name: str
    automatic: dict[str, Fraction | None]  # by the exercise's id; None awaits the instructor
    answers: dict[str, str]  # a digest of each
    by_hand: dict[str, Fraction] = field(default_factory=dict)
    extra: dict[str, str] = field(default_factory=dict)  # the instructor's own columns
    marks: list[Mark] = field(default_factory=list)  # none if its hand-in is not in this run
    file: str = ""

    @classmethod
    def of(cls, hand_in: HandIn, marks: list[Mark]) -> "Row":
        automatic = {
            mark.question.id: None
            if mark.share is None
            else mark.share * mark.question.block.points
            for mark in marks
        }
        answers = {mark.question.id: digest(mark.answer.encode())[:16] for mark in marks}
        return cls(hand_in.number, hand_in.name, automatic, answers, marks=marks, file=hand_in.file)

    @property
    def student(self) -> str:
        return f"{self.number} {self.name}"

    def points(self, exercise: str) -> Fraction | None:
        return self.by_hand.get(exercise, self.automatic.get(exercise))

    @property
    def total(self) -> Fraction:
        """Of the exact points, so that it is rounded once."""
        return sum(filter(None, (self.automatic | self.by_hand).values()), Fraction(0))


def rounded(points: Fraction) -> Fraction:
    """To two decimals, and a half upwards."""
    return Fraction(math.floor(points * 100 + Fraction(1, 2)), 100)


def written(points: Fraction | None, decimal: str) -> str:
    if points is None:
        return ""
    whole, hundredths = divmod(int(rounded(points) * 100), 100)
    return f"{whole}{decimal}{hundredths:02}".rstrip("0").removesuffix(decimal)
