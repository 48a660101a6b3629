"""Plays a trace back in Python, as the stepper does."""

from ast import literal_eval
from typing import NamedTuple

from kodizi.runtime.protocol import changed_objects


class State(NamedTuple):
    step: dict
    frames: list  # (name, variables), outermost first
    heap: dict

    @property
    def variables(self):
        return self.frames[-1][1]

    def value(self, encoded):
        """Plain data comes back as itself; anything else as its text."""
        if isinstance(encoded, int):
            described = self.heap[encoded]
            items = [self.value(item) for item in described["items"]]
            if described["kind"] in ("dict", "object"):
                return dict(zip(items[::2], items[1::2], strict=True))
            return {"list": list, "tuple": tuple, "set": set}[described["kind"]](items)
        kind, text = encoded
        is_literal = kind in ("number", "string") or text in ("None", "True", "False")
        return literal_eval(text) if is_literal else text

    def values(self, frame=-1):
        return {name: self.value(encoded) for name, encoded in self.frames[frame][1].items()}


def replay(result):
    stack, heap = [], {}
    for step in result["trace"]["steps"]:
        del stack[len(stack) - step.get("pop", 0) :]
        stack += [(number, name, {}) for number, name, _ in step.get("push", [])]
        frames = {number: variables for number, _, variables in stack}
        for number, name, value in step.get("variables", []):
            if value is None:
                del frames[number][name]
            else:
                frames[number][name] = value
        heap = {**heap, **changed_objects(step, heap)}
        heap = {number: described for number, described in heap.items() if described}
        yield State(step, [(name, dict(variables)) for _, name, variables in stack], heap)


def notes(result):
    return [step["note"] for step in result["trace"]["steps"] if "note" in step]


def output(result):
    return "".join(text for stream, text in result["output"] if stream != "err")
