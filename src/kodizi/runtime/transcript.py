"""Types a transcript's inputs into `__main__`, and prints what the console would."""

import ast
import os
import sys
from itertools import takewhile
from traceback import format_exception_only
from typing import Any


def replay(lines: list[str], folder: str) -> tuple[int, str] | None:
    """Returns the line and the text of an error that the transcript does not show."""
    os.chdir(folder)
    for index, line in enumerate(lines):
        if not line.startswith(">>> "):
            continue
        typed = [line, *takewhile(lambda text: text.startswith("... "), lines[index + 1 :])]
        print(*typed, sep="\n")
        try:
            if (value := _evaluate("\n".join(text[4:] for text in typed))) is not None:
                print(repr(value))
        except Exception as error:
            summary = format_exception_only(error)[-1].rstrip()
            shown = takewhile(lambda text: not text.startswith(">>>"), lines[index + len(typed) :])
            if not any(text.startswith(("Traceback", type(error).__name__)) for text in shown):
                return index + 1, summary
            print("Traceback (most recent call last):", "  ...", summary, sep="\n")
    return None


def _evaluate(source: str) -> Any:
    """The value of the last statement, if it is an expression."""
    names, tree = vars(sys.modules["__main__"]), ast.parse(source, "<stdin>")
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<stdin>", "exec", dont_inherit=True), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<stdin>", "eval"), names)
    return None
