"""Text with `{expression:spec}` fields, as in an f-string, formatted in the site's language."""

import ast
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from kodizi.runtime.formatting import format_value
from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())

CONVERSIONS: dict[str, Callable[[object], str]] = {"!r": repr, "!s": str, "!a": ascii}


class Field(NamedTuple):
    label: str  # "x=" in {x=}
    code: CodeType
    names: frozenset[str]
    conversion: str
    spec: "Template"

    def fill(self, namespace: dict[str, Any]) -> str:
        value = eval(self.code, namespace)
        if self.conversion:
            value = CONVERSIONS[self.conversion](value)
        return self.label + format_value(value, self.spec.fill(namespace))


class Template:
    """Parsed here, not by Python, whose rules for quotes in f-strings differ between versions."""

    def __init__(self, text: str) -> None:
        self.parts: list[str | Field] = []
        while text:
            if text.startswith(("{{", "}}")):
                self.parts.append(text[0])
                text = text[2:]
            elif text[0] == "{":
                field, text = _read_field(text)
                self.parts.append(field)
            elif text[0] == "}":
                raise SyntaxError("a } closes nothing; write }} for a brace")
            else:
                literal = text.split("{", 1)[0].split("}", 1)[0]
                self.parts.append(literal)
                text = text[len(literal) :]

    @property
    def names(self) -> set[str]:
        return {name for part in self.parts if isinstance(part, Field) for name in part.names}

    def fill(self, namespace: dict[str, Any]) -> str:
        return self.with_values(self.values(namespace))

    def values(self, namespace: dict[str, Any]) -> list[str]:
        return [part.fill(namespace) for part in self.parts if isinstance(part, Field)]

    def with_values(self, values: Iterable[str]) -> str:
        coming = iter(values)
        return "".join(part if isinstance(part, str) else next(coming) for part in self.parts)


@lru_cache
def parse_field(text: str) -> Field:
    """Reads `expression`, with an optional `=`, `!r` and `:spec`."""
    source, spec = split_at_colon(text) or (text, "")
    conversion = source[-2:] if source[-2:] in CONVERSIONS else ""
    source = source.removesuffix(conversion)
    label = source if source.rstrip().endswith("=") else ""
    tree = ast.parse(source.strip().removesuffix("="), mode="eval")
    return Field(label, compile(tree, "<note>", "eval"), names_in(tree), conversion, Template(spec))


def names_in(tree: ast.AST) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))


def split_at_colon(text: str) -> tuple[str, str] | None:
    """Splits at the first colon outside brackets and strings."""
    position = _find_outside_brackets(text, ":")
    return None if position is None else (text[:position], text[position + 1 :])


def _read_field(text: str) -> tuple[Field, str]:
    end = _find_outside_brackets(text[1:], "}")
    if end is None:
        raise SyntaxError("a { is never closed; write {{ for a brace")
    return parse_field(text[1 : end + 1]), text[end + 2 :]


def _find_outside_brackets(text: str, wanted: str) -> int | None:
    depth, quote, escaped = 0, "", False
    for position, character in enumerate(text):
        if quote:
            if character == quote and not escaped:
                quote = ""
            escaped = character == "\\" and not escaped
        elif character == wanted and depth == 0:
            return position
        elif character in "'\"":
            quote = character
        else:
            depth += (character in "([{") - (character in ")]}")
    return None
