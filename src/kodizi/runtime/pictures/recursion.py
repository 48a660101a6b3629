"""Recognises functions that call themselves, directly or through others."""

from collections import Counter

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Step, Value

use_pristine_builtins(globals())

Arguments = dict[str, Value | None]


def find_recursion(steps: list[Step]) -> dict[str, list[str]]:
    """Each such function, with the parameters that tell its calls apart."""
    stack: list[tuple[str, Arguments]] = []
    running: Counter[str] = Counter()
    differing: dict[str, set[str]] = {}
    parameters: dict[str, list[str]] = {}
    for step in steps:
        if "pop" in step:
            for _ in range(min(step["pop"], len(stack))):
                running[stack.pop()[0]] -= 1
        for frame, name, _ in step.get("push", ()):
            if step["event"] != "call":  # a generator that goes on is no new call
                name = ""
            changes = step.get("variables", ())
            arguments = {key: value for owner, key, value in changes if owner == frame}
            if name not in parameters:
                parameters[name] = list(arguments)
            if name and running[name]:
                found = differing.setdefault(name, set())
                if not found.issuperset(arguments):
                    outer = next(given for each, given in reversed(stack) if each == name)
                    found.update(key for key, to in arguments.items() if outer.get(key) != to)
            running[name] += 1
            stack.append((name, arguments))
    return {
        name: [parameter for parameter in parameters[name] if parameter in found]
        for name, found in differing.items()
    }
