"""Judges a typed answer. web/src/exercise/answers.ts does the same before Python has loaded."""

import re
from typing import Literal, NamedTuple
from unicodedata import normalize

from kodizi.runtime.exercises.spec import Field, Target
from kodizi.runtime.numbers import read_number

QUOTE, SPACED = re.compile('["‘’“”]'), re.compile(r" ?([,:=()\[\]{}]) ?")


class Verdict(NamedTuple):
    outcome: Literal["right", "wrong", "close", "percent"]
    remark: int | None = None


def judge(field: Field, typed: str) -> Verdict:
    """Raises NumberError for what is not clearly a number, if the field takes one."""
    targets = field["targets"]
    answer = plain_text(typed) if "text" in targets[0] else float(read_number(typed))
    for target in targets:
        if _hits(target, answer):
            return Verdict("right" if target["right"] else "wrong", target["remark"])
    if isinstance(answer, float):
        low, high = targets[0]["low"], targets[0]["high"]
        if _hits(targets[0], answer / 100):
            return Verdict("percent")
        if low - (high - low) / 2 <= answer <= high + (high - low) / 2:
            return Verdict("close")
    return Verdict("wrong")


def plain_text(text: str) -> str:
    """Leaves out what a prediction is not about: spacing, blank lines and the kind of quote."""
    text = QUOTE.sub("'", normalize("NFC", text)).replace("−", "-")
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return "\n".join(SPACED.sub(r"\1", line) for line in lines if line)


def _hits(target: Target, answer: str | float) -> bool:
    if isinstance(answer, str):
        return plain_text(target["text"]) == answer
    return target["low"] <= answer <= target["high"]
