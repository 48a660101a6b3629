"""An exercise as its author wrote it, checked for everything that needs no running."""

import re
from collections import Counter
from dataclasses import dataclass

from kodizi.course.problems import Problem, did_you_mean
from kodizi.document.nodes import Container
from kodizi.document.options import Options
from kodizi.exercises.parts import CODE_PARTS, Part, split_exercise
from kodizi.runtime.exercises.spec import Kind

CHOICES = {"right", "wrong", "choice"}
# The parts that make an exercise one of a kind, those that it then needs, and those it may have.
KINDS: dict[Kind, tuple[set[str], set[str], set[str]]] = {
    "number": ({"number"}, {"solution"}, {"also", "mistake"}),
    "choice": (CHOICES, set(), {"reason", "solution"}),
    "output": ({"output"}, {"solution"}, {"mistake"}),
    "trace": ({"trace", "predict"}, {"trace", "predict", "solution"}, {"mistake"}),
    "parsons": ({"parsons"}, {"tests", "solution"}, {"distractor", "mistake", "secret"}),
    "code": (
        {"starter", "answer"},
        {"starter", "answer", "tests", "solution"},
        {"mistake", "secret"},
    ),
    "open": ({"open"}, {"solution"}, {"point"}),
}
OPTIONS: dict[Kind, set[str]] = {
    "number": {"tolerance", "deal"},
    "choice": {"select", "deal"},
    "trace": {"tolerance"},
    "parsons": {"tolerance"},
    "code": {"tolerance"},
}
ONCE = CODE_PARTS - {"distractor"} | {"open", "solution"}
WITHOUT_TEXT = ONCE - {"solution"}
ARGUMENTS = {
    "number": "@number 1 / 3: label",
    "also": "@also 8: why it is right too",
    "choice": "@choice a == b: text",
    "predict": "@predict name: question",
}
SELECTIONS = ("one", "any", "all")


@dataclass(frozen=True)
class Exercise:
    id: str
    title: str
    kind: Kind
    options: Options
    parts: list[Part]  # the first is the question

    def numbered(self, *words: str) -> list[tuple[int, Part]]:
        return [(number, part) for number, part in enumerate(self.parts) if part.word in words]

    @property
    def is_dealt(self) -> bool:
        return self.options.flag("deal")

    @property
    def select(self) -> str:
        return self.options.get("select", "one").lower()


def read_exercise(container: Container) -> Exercise:
    place = container.place
    title = container.heading.removeprefix("|").strip()
    if container.heading[:1] != "|" or not title or "`#!" in title:
        raise Problem(place, "an exercise needs a plain title. Write `/// exercise | Title`.")
    options, parts = split_exercise(container)
    if not re.fullmatch(r"\w[\w-]*", options.get("id", "")):
        raise Problem(
            place,
            "an exercise needs an id of letters, digits and hyphens, which students' saved work "
            "belongs to. Write `id: some-name` on the next line, indented by four spaces.",
        )
    exercise = Exercise(options["id"], title, _kind(parts), options, parts)
    options.allow_only({"id", "points", *OPTIONS.get(exercise.kind, ())})
    _check_parts(exercise)
    if exercise.kind == "choice":
        _check_choices(exercise)
    if exercise.is_dealt and not exercise.numbered("setup"):
        raise Problem(place, "`deal: on` needs a @setup that draws its numbers with `random`.")
    return exercise


def _kind(parts: list[Part]) -> Kind:
    found: dict[Kind, Part] = {}
    for part in parts:
        for kind, (telling, _, _) in KINDS.items():
            if part.word in telling:
                found.setdefault(kind, part)
    if not found:
        raise Problem(
            parts[0].place,
            "this exercise asks for no answer. Add @number, @right and @wrong, @output, @trace, "
            "@parsons, @starter or @open.",
        )
    (kind, first), *others = found.items()
    if others:
        other = others[0][1]
        raise Problem(other.place, f"@{other.word} cannot join @{first.word}. Make two exercises.")
    return kind


def _check_parts(exercise: Exercise) -> None:
    question, *parts = exercise.parts
    telling, needed, optional = KINDS[exercise.kind]
    allowed = telling | needed | optional | {"setup", "hint"}
    if not question.text:
        raise Problem(question.place, "this exercise has no question. Write it before any @ part.")
    seen: Counter[str] = Counter()
    for part in parts:
        seen[part.word] += 1
        if part.word not in allowed:
            known = ", ".join(f"@{word}" for word in sorted(allowed))
            raise Problem(part.place, f"this kind of exercise has no @{part.word}. It has {known}.")
        if part.word in ONCE and seen[part.word] > 1:
            raise Problem(part.place, f"an exercise has only one @{part.word}. Join the two.")
        _check_part(part, exercise.kind)
        field = {"number": "number", "trace": "predict", "output": "output"}.get(exercise.kind)
        if part.word in ("also", "mistake") and field and not seen[field]:
            raise Problem(part.place, f"move this @{part.word} below the @{field} it belongs to.")
    if missing := sorted(needed - set(seen)):
        raise Problem(question.place, f"this exercise has no @{missing[0]}. Add one.")


def _check_part(part: Part, kind: Kind) -> None:
    word, place = part.word, part.place
    example = ARGUMENTS.get(word)
    if word == "mistake" and kind in ("number", "trace"):
        example = "@mistake 1 / 2: what went wrong"
    if example and not part.argument:
        raise Problem(place, f"@{word} needs Python before its colon, as in `{example}`.")
    if part.argument and not example and word != "mistake":
        form = "alone on its line" if word in WITHOUT_TEXT else f"as `@{word}: text`"
        raise Problem(place, f"@{word} takes no argument. Write it {form}.")
    if part.takes_code and not part.fence:
        raise Problem(place, f"@{word} needs code. Put a ```python fence below it.")
    if word in WITHOUT_TEXT and part.text:
        raise Problem(place, f"text after @{word} would never be shown. Move it to the question.")
    if word not in WITHOUT_TEXT and not part.text:
        raise Problem(place, f"this @{word} has no text. Write some after a colon.")


def _check_choices(exercise: Exercise) -> None:
    place, choices = exercise.options.place, exercise.numbered(*CHOICES)
    if exercise.select not in SELECTIONS:
        remedy = did_you_mean(exercise.select, SELECTIONS)
        raise Problem(place, f"`select: {exercise.select}`? {remedy}")
    if not 2 <= len(choices) <= 26:
        raise Problem(place, f"this exercise has {len(choices)} choices. Give it 2 to 26.")
    reasons = dict(exercise.numbered("reason"))
    texts: set[str] = set()
    for number, choice in choices:
        if not reasons.pop(number + 1, None):
            raise Problem(choice.place, "this choice has no reason. Follow it with `@reason: why`.")
        if choice.text in texts:
            raise Problem(choice.place, "this choice repeats an earlier one. Change or remove it.")
        texts.add(choice.text)
    for reason in reasons.values():
        raise Problem(reason.place, "this @reason follows no choice. Move it below its choice.")
