"""Runs the program of a prediction, and reads the answers from its output or its trace."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from tempfile import mkdtemp
from typing import Any, NamedTuple

from kodizi.runtime.execute import execute
from kodizi.runtime.exercises.fields import add_field
from kodizi.runtime.exercises.spec import Deal, Fault, Item, Spec, items_of
from kodizi.runtime.protocol import (
    Cell,
    Event,
    HeapObject,
    Job,
    Result,
    Trace,
    Value,
    changed_objects,
    printed,
)
from kodizi.runtime.screen import shown_text

BRACKETS = {"list": "[]", "tuple": "()", "dict": "{}"}
DEEPEST = 4


class Change(NamedTuple):
    pause: int  # the last step before its statement began
    step: int
    value: str | int | float | Fraction | None  # None if nobody could type it


def run_program(job: Job) -> Result:
    """Runs it as any example is run, and leaves its names in `__main__`."""
    results: list[Result] = []

    def keep(event: Event) -> None:
        if event["type"] == "result":
            results.append(event["result"].copy())
            if event["result"]["stop"]:  # the runtime would end the process next
                raise _Stopped

    # With a second cell, the program's names are not finalized.
    cells: list[Cell] = [*job["cells"], {"kind": "value", "field": "0"}]
    with suppress(_Stopped):
        execute({**job, "cells": cells}, keep, mkdtemp())
    return results[0]


class _Stopped(BaseException):
    pass


def add_output(deal: Deal, spec: Spec, result: Result, names: dict[str, Any]) -> None:
    [(number, item)] = items_of(spec, "output")
    output = shown_text(printed(result))
    if not output.strip():
        raise Fault(item["line"], "this program prints nothing to predict. Add a print.")
    add_field(deal, spec, number, output.rstrip(), names)


def add_predictions(deal: Deal, spec: Spec, trace: Trace, names: dict[str, Any]) -> None:
    reached = 0
    for number, item in items_of(spec, "predict"):
        change = _asked_change(item, trace, reached)
        field = add_field(deal, spec, number, change.value, names)
        field["pause"], field["step"] = max(change.pause, reached), change.step
        reached = change.step


def _asked_change(item: Item, trace: Trace, reached: int) -> Change:
    line = item["line"]
    asked = re.fullmatch(r"(\w+)(?:\s+([1-9]\d*))?", item["argument"])
    if not asked:
        raise Fault(line, "write `@predict name:` for its next value, or `@predict name 3:`.")
    name, changes = asked[1], list(_changes(trace, asked[1]))
    later = changes[int(asked[2]) - 1 :] if asked[2] else [c for c in changes if c.step > reached]
    if not later:
        raise Fault(
            line,
            f"'{name}' takes {len(changes)} values in the trace, and none is left for this "
            "@predict. Check the name, or ask for an earlier value.",
        )
    if later[0].step <= reached:
        raise Fault(line, "this value comes before the last @predict's. Ask in the run's order.")
    if later[0].value is None:
        raise Fault(
            line,
            f"students cannot type this value of '{name}'. Ask for a number, a text, or a short "
            "list, tuple or dict of them.",
        )
    return later[0]


def _changes(trace: Trace, name: str) -> Iterator[Change]:
    """Each time that a variable of this name is set to, or is mutated into, another value."""
    stack: list[int] = []
    heap: dict[int, HeapObject | None] = {}
    values: dict[int, Value | None] = {}
    texts: dict[int, str | None] = {}
    last_step_in: dict[int, int] = {}
    for index, step in enumerate(trace["steps"]):
        del stack[len(stack) - step.get("pop", 0) :]
        stack += [frame for frame, _, _ in step.get("push", [])]
        heap |= changed_objects(step, heap)
        values.update((f, value) for f, known, value in step.get("variables", []) if known == name)
        frame = next((frame for frame in reversed(stack) if values.get(frame) is not None), None)
        if frame is not None and (value := values[frame]) is not None:
            text = _text(value, heap, DEEPEST)
            if frame not in texts or texts[frame] != text:
                texts[frame] = text
                pause = last_step_in.get(stack[-1], index - 1)
                yield Change(pause, index, _number(value) if _is_number(value) else text)
        if stack:
            last_step_in[stack[-1]] = index


def _is_number(value: Value) -> bool:
    return not isinstance(value, int) and (
        value[0] in ("number", "fraction") and bool(re.fullmatch(r"[-+\d./e]+", value[1]))
    )


def _number(value: Value) -> int | float | Fraction:
    assert not isinstance(value, int)
    kind, text = value
    if kind == "fraction":
        return Fraction(text)
    return int(text) if text.lstrip("-").isdecimal() else float(text)


def _text(value: Value, heap: dict[int, HeapObject | None], room: int) -> str | None:
    if not isinstance(value, int):
        kind, text = value
        return None if kind in ("name", "opaque") or text.endswith("…") else text
    held = heap.get(value)
    if not (held and room) or "more" in held or held["type"] not in BRACKETS:
        return None
    items = [text for item in held["items"] if (text := _text(item, heap, room - 1) or "")]
    if len(items) < len(held["items"]):
        return None
    if held["kind"] == "dict":
        items = [f"{key}: {item}" for key, item in zip(items[::2], items[1::2], strict=True)]
    opening, closing = BRACKETS[held["type"]][:1], BRACKETS[held["type"]][1:]
    return opening + ", ".join(items) + "," * (closing == ")" and len(items) == 1) + closing
