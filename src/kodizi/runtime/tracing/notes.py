"""Computes the notes of a program as its lines run."""

import ast
from types import CodeType
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Note
from kodizi.runtime.templates import Template, names_in
from kodizi.runtime.tracing.statements import Statement

use_pristine_builtins(globals())


class CompiledNote:
    def __init__(self, note: Note) -> None:
        self.line = note["line"]
        self.template = Template(note["text"])
        self.visit = note.get("visit")
        self.otherwise = note.get("otherwise", False)
        self.names = self.template.names
        self.condition: CodeType | None = None
        if "condition" in note:
            tree = ast.parse(note["condition"].strip(), mode="eval")
            self.condition = compile(tree, "<note>", "eval")
            self.names |= names_in(tree)

    @property
    def is_limited(self) -> bool:
        return self.condition is not None or self.visit is not None


class Narrator:
    def __init__(self, notes: list[Note], statements: dict[int, Statement]) -> None:
        self.error: tuple[int, str] | None = None
        self.after_line: dict[int, list[CompiledNote]] = {}
        self.on_call: dict[int, list[CompiledNote]] = {}
        self._visits: dict[int, int] = {}
        for note in notes:
            statement = statements.get(note["line"])
            if statement or note["line"] == 0:
                line = statement.line if statement else 0
                self.after_line.setdefault(line, []).append(CompiledNote(note))
        # A function's parameters have values only in a call, so notes about them are told then.
        for line, group in list(self.after_line.items()):
            if line and any(note.names & statements[line].parameters for note in group):
                self.on_call[line] = self.after_line.pop(line)

    def tell(self, group: list[CompiledNote], namespace: dict[str, Any], must: bool = True) -> str:
        """The notes of one line for this visit. One that raises is left out, and remembered."""
        visit = self._visits[id(group)] = self._visits.get(id(group), 0) + 1
        told = []
        limited_one_applied = False
        for note in group:
            if (note.otherwise and limited_one_applied) or note.visit not in (None, visit):
                continue
            try:
                if note.condition is None or eval(note.condition, namespace):
                    limited_one_applied |= note.is_limited
                    told.append(note.template.fill(namespace))
            except RecursionError:
                raise
            except (Exception, SystemExit) as error:
                limited_one_applied |= note.is_limited  # its "else" might not be true either
                if must and self.error is None:
                    self.error = (note.line, f"{type(error).__name__}: {error}")
        return " ".join(told)
