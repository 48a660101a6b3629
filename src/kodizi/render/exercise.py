"""An exercise as `<kodizi-exercise>`, in pieces: HTML as `Markup`, Markdown as `str`, and values.

Each run of HTML begins with a block-level tag, so that Markdown puts no paragraph around it.
"""

import json
from collections.abc import Iterator
from hashlib import sha256
from string import ascii_uppercase
from typing import Any, NamedTuple

from markupsafe import Markup

from kodizi.document.exercise import CHOICES, Exercise
from kodizi.document.exercise_containers import Part
from kodizi.document.page import Inline, scan
from kodizi.messages import translator
from kodizi.render.listing import render_listing
from kodizi.runtime.exercises.spec import Prepared, Spec, items_of


class Published(NamedTuple):
    spec: Spec
    prepared: Prepared
    version: str
    language: str


class Slot(NamedTuple):
    """A computed text, under its name in the deal."""

    name: str
    text: str
    in_html: bool


Pieces = Iterator[str | Slot]


def exercise_pieces(published: Published, exercise: Exercise) -> Pieces:
    return Writer(published, exercise).element()


def html(template: str, *values: object) -> Markup:
    return Markup(template).format(*values)


class Writer:
    def __init__(self, published: Published, exercise: Exercise) -> None:
        self._exercise, self._version = exercise, published.version
        self._plan, self._prepared = published.spec, published.prepared
        self._values = published.prepared["deal"]["values"]
        self._t = translator("exercise", published.language)
        self._fields = exercise.numbered("number", "predict")
        self._choices = list(zip(ascii_uppercase, exercise.numbered(*CHOICES), strict=False))

    def element(self) -> Pieces:
        exercise, t = self._exercise, self._t
        yield html(
            '<kodizi-exercise class="kz-card" id="{0}" role="group" aria-label="{1}" '
            'data-key="id:{0}" data-version="{2}" data-title="{1}" data-kind="{3}" '
            'data-exercise="{4}"><div class="kz-exercise-head"><strong>{1}</strong> '
            '<span class="kz-caption" data-search-exclude>{5}</span></div>'
            '<div data-part="question">',
            *(exercise.id, exercise.title, self._version, exercise.kind),
            json.dumps(self._data(), ensure_ascii=False, separators=(",", ":")),
            t("kind_dealt" if exercise.is_dealt else f"kind_{exercise.kind}"),
        )
        yield from self._prose(exercise.parts[0])
        # The search plugin stops excluding at the first end tag of this name, so it is not a div.
        yield html('</div><section data-search-exclude><div data-part="answer">')
        yield from self._answer()
        yield html('</div><div class="kz-exercise-actions"></div>')
        yield html('<div data-part="feedback" role="status"></div><div hidden>')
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
        yield html("</details></section></kodizi-exercise>")

    def _answer(self) -> Pieces:
        exercise, t = self._exercise, self._t
        for _, item in items_of(self._plan, "starter", "output", "trace"):
            yield Markup(render_listing(item["code"]))
        if exercise.kind == "parsons":
            yield Markup(render_listing("\n".join(line for line, _ in self._pool())))
        for position, (_, part) in enumerate(self._fields):
            yield html('<div class="kz-entry"><label><div>')
            yield from self._prose(part)
            yield html(
                '</div><input class="kz-field" autocomplete="off" autocapitalize="off" '
                'spellcheck="false" enterkeyhint="done" aria-describedby="{0}:{1}"></label>'
                '<span class="kz-caption" id="{0}:{1}">',
                *(exercise.id, position),
            )
            yield self._slot(f"@tolerance {position}")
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

    def _key(self) -> Pieces:
        """The answers themselves, which come from the code, ahead of the author's explanation."""
        for _, item in items_of(self._plan, "answer", "parsons"):
            yield Markup(render_listing(item["code"]))
        if self._exercise.kind == "output":
            yield html('<pre class="kz-printed kz-code">{}</pre>', self._values["@answer 0"])
        for position, (_, part) in enumerate(self._fields):
            yield from self._boxed(html('<div class="kz-key"><div>'), part)
            yield html("<strong>")
            yield self._slot(f"@answer {position}")
            yield html("</strong></div>")
        if self._choices:
            yield html('<div class="kz-key"><div>{}</div><strong>', self._t("key"))
            yield self._slot("@key")
            yield html("</strong></div>")
        for letter, (number, _) in self._choices:
            opening = html('<div class="kz-reason"><b>{}</b><div>', letter)
            yield from self._boxed(opening, self._exercise.parts[number + 1])
            yield html("</div>")

    def _data(self) -> dict[str, Any]:
        """What web/src/exercise/data.ts describes."""
        spec, prepared = self._plan, self._prepared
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
        """A Parsons problem's lines, shuffled alike in every build, with a distractor's remark."""
        lines = [
            (line.strip(), number if item["word"] == "distractor" else None)
            for number, item in items_of(self._plan, "parsons", "distractor")
            for line in item["code"].split("\n")
            if line.strip()
        ]
        pool = sorted(lines, key=lambda line: sha256(line[0].encode()).digest())
        own = [line for line in lines if line[1] is None]
        return pool[::-1] if [line for line in pool if line in own] == own else pool

    def _boxed(self, opening: Markup, part: Part) -> Pieces:
        yield opening
        yield from self._prose(part)
        yield html("</div>")

    def _prose(self, part: Part) -> Pieces:
        lines = part.text.split("\n")
        inlines: dict[int, list[Inline]] = {}
        for each in scan(lines):
            if isinstance(each, Inline):
                inlines.setdefault(each.start, []).append(each)
        for index, line in enumerate(lines):
            position = 0
            for inline in inlines.get(index, []):
                yield line[position : inline.columns[0]]
                yield Slot(inline.field, self._values[inline.field], in_html=False)
                position = inline.columns[1]
            yield line[position:] + "\n"

    def _slot(self, name: str) -> Slot:
        return Slot(name, self._values[name], in_html=True)
