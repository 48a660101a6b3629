"""An exercise as `<kodizi-exercise>`: HTML, with the author's passages in between."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from hashlib import sha256
from string import ascii_uppercase
from typing import Any

from markupsafe import Markup

from kodizi.blocks.block import Passage
from kodizi.blocks.value import changeable_value
from kodizi.exercises.parts import Part
from kodizi.exercises.reading import CHOICES, Exercise
from kodizi.messages import translator
from kodizi.render.listing import render_listing
from kodizi.runtime.exercises.spec import Prepared, Spec, items_of

Pieces = Iterator[Markup | Passage]


def html(template: str, *values: object) -> Markup:
    return Markup(template).format(*values)


class QuestionHtml(ABC):
    """The question and the place to answer it, which practice and homework share."""

    def __init__(
        self,
        exercise: Exercise,
        listings: list[str],
        values: dict[str, str],
        version: str,
        language: str,
    ) -> None:
        self._exercise, self._version = exercise, version
        self._listings, self._values = listings, values
        self._t = translator("exercise", language)
        self._caption = self._t("kind_dealt" if exercise.is_dealt else f"kind_{exercise.kind}")
        self._attributes = Markup()
        self._fields = exercise.numbered("number", "predict")
        self._choices = list(zip(ascii_uppercase, exercise.numbered(*CHOICES), strict=False))

    def element(self) -> Pieces:
        exercise = self._exercise
        yield html(
            '<kodizi-exercise class="kz-card" id="{0}" role="group" aria-label="{1}" '
            'data-key="id:{0}" data-version="{2}" data-title="{1}" data-kind="{3}" '
            'data-exercise="{4}"{6}><div class="kz-exercise-head"><strong>{1}</strong> '
            '<span class="kz-caption" data-search-exclude>{5}</span></div>'
            '<div data-part="question">',
            *(exercise.id, exercise.title, self._version, exercise.kind),
            json.dumps(self._data(), ensure_ascii=False, separators=(",", ":")),
            self._caption,
            self._attributes,
        )
        yield from self._prose(exercise.parts[0])
        # The search plugin stops excluding at the first end tag of this name, so it is not a div.
        yield html('</div><section data-search-exclude><div data-part="answer">')
        yield from self._answer()
        yield html('</div><div class="kz-exercise-actions"></div>')
        yield html('<div data-part="feedback" role="status"></div>')
        yield from self._help()
        yield html("</section></kodizi-exercise>")

    @abstractmethod
    def _help(self) -> Pieces:
        """What follows the feedback."""

    @abstractmethod
    def _data(self) -> dict[str, Any]:
        """What web/src/exercise/data.ts describes."""

    def _answer(self) -> Pieces:
        exercise, t = self._exercise, self._t
        for code in self._listings:
            yield Markup(render_listing(code))
        for position, (_, part) in enumerate(self._fields):
            yield html('<div class="kz-entry"><label><div>')
            yield from self._prose(part)
            yield html(
                '</div><input class="kz-field" autocomplete="off" autocapitalize="off" '
                'spellcheck="false" enterkeyhint="done" aria-describedby="{0}:{1}"></label>'
                '<span class="kz-caption" id="{0}:{1}">',
                *(exercise.id, position),
            )
            yield self._value(f"@tolerance {position}")
            yield html("</span></div>")
        if self._choices:
            is_multiple = exercise.select == "all"
            legend = t("select_all" if is_multiple else "select_one")
            yield html('<fieldset><legend class="kz-caption">{}</legend>', legend)
            for letter, (_, part) in self._choices:
                yield html(
                    '<div class="kz-choice"><label><input type="{}" name="{}" autocomplete="off">'
                    "<b>{}</b><div>",
                    *("checkbox" if is_multiple else "radio", exercise.id, letter),
                )
                yield from self._prose(part)
                yield html("</div></label></div>")
            yield html("</fieldset>")
        if exercise.kind in ("output", "open"):
            yield html(
                '<label class="kz-written"><span class="kz-caption">{}</span>'
                '<textarea class="kz-field" rows="4" autocomplete="off"{}></textarea></label>',
                t(f"write_{exercise.kind}"),
                html(' autocapitalize="off" spellcheck="false"' * (exercise.kind == "output")),
            )

    def _prose(self, part: Part) -> Pieces:
        yield Passage(part.nodes, self._values, can_change=self._exercise.is_dealt)

    def _value(self, name: str) -> Markup:
        text = self._values[name]
        return changeable_value(name, text) if self._exercise.is_dealt else html("{}", text)


class ExerciseHtml(QuestionHtml):
    def __init__(
        self, exercise: Exercise, spec: Spec, prepared: Prepared, version: str, language: str
    ) -> None:
        self._spec, self._prepared = spec, prepared
        listings = [item["code"] for _, item in items_of(spec, "starter", "output", "trace")]
        if exercise.kind == "parsons":
            listings.append("\n".join(line for line, _ in self._pool()))
        super().__init__(exercise, listings, prepared["deal"]["values"], version, language)

    def _help(self) -> Pieces:
        exercise, t = self._exercise, self._t
        yield html("<div hidden>")
        for number, part in exercise.numbered("also", "mistake", "distractor", "point"):
            name = "point" if part.word == "point" else "remark"
            yield from self._boxed(html('<div data-{}="{}">', name, number), part)
        yield html("</div>")
        hints = exercise.numbered("hint")
        for count, (_, part) in enumerate(hints, 1):
            title = t("hint_number", number=count, count=len(hints)) if hints[1:] else t("hint")
            yield html('<details data-part="hint"><summary>{}</summary>', title)
            yield from self._prose(part)
            yield html("</details>")
        title = t("model_answer" if exercise.kind == "open" else "solution")
        yield html('<details data-part="solution"><summary>{}</summary>', title)
        yield from self._key()
        for _, part in exercise.numbered("solution"):
            yield from self._prose(part)
        yield html("</details>")

    def _key(self) -> Pieces:
        """The answers themselves, which come from the code, ahead of the author's explanation."""
        for _, item in items_of(self._spec, "answer", "parsons"):
            yield Markup(render_listing(item["code"]))
        if self._exercise.kind == "output":
            yield html('<pre class="kz-printed kz-code">{}</pre>', self._values["@answer 0"])
        for position, (_, part) in enumerate(self._fields):
            yield from self._boxed(html('<div class="kz-key"><div>'), part)
            yield html("<strong>")
            yield self._value(f"@answer {position}")
            yield html("</strong></div>")
        if self._choices:
            yield html('<div class="kz-key"><div>{}</div><strong>', self._t("key"))
            yield self._value("@key")
            yield html("</strong></div>")
        for letter, (number, _) in self._choices:
            opening = html('<div class="kz-reason"><b>{}</b><div>', letter)
            yield from self._boxed(opening, self._exercise.parts[number + 1])
            yield html("</div>")

    def _data(self) -> dict[str, Any]:
        spec, prepared = self._spec, self._prepared
        data: dict[str, Any] = {"deal": prepared["deal"]}
        if spec["dealt"]:
            data["spec"] = spec
        else:
            data["deal"] = {**prepared["deal"], "values": {}}
        if "suite" in prepared:
            data["suite"] = prepared["suite"]
        if spec["kind"] == "trace":
            data["trace"] = prepared["run"]["trace"]
        if spec["kind"] == "parsons":
            data["distractors"] = [remark for _, remark in self._pool()]
        return data

    def _pool(self) -> list[tuple[str, int | None]]:
        """Never in the right order."""
        pool = parsons_lines(self._spec)
        [(_, answer)] = items_of(self._spec, "parsons")
        own = [line.strip() for line in answer["code"].split("\n") if line.strip()]
        return pool[::-1] if [line for line, remark in pool if remark is None] == own else pool

    def _boxed(self, opening: Markup, part: Part) -> Pieces:
        yield opening
        yield from self._prose(part)
        yield html("</div>")


def parsons_lines(spec: Spec) -> list[tuple[str, int | None]]:
    """Each with a distractor's remark, in an order that tells nothing and never changes."""
    lines = [
        (line.strip(), number if item["word"] == "distractor" else None)
        for number, item in items_of(spec, "parsons", "distractor")
        for line in item["code"].split("\n")
        if line.strip()
    ]
    return sorted(lines, key=lambda line: sha256(line[0].encode()).digest())
