"""Computes the notes and drawings of a program as its lines run."""

import ast
from types import CodeType
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Note, Step
from kodizi.runtime.templates import Template, names_in
from kodizi.runtime.tracing.statements import Statement

use_pristine_builtins(globals())

MOST_NOTE_LENGTH = 2000
LONGEST_DRAWING = 200_000


class CompiledNote:
    def __init__(self, note: Note, index: int) -> None:
        self.index = index
        self.kind = note.get("kind", "text")
        self.markup = note.get("markup")
        self.visit = note.get("visit")
        self.otherwise = note.get("otherwise", False)
        self.template = Template(note["text"] if self.kind == "text" else "")
        self.names = self.template.names
        self.code: CodeType | None = None
        self.condition: CodeType | None = None
        if self.kind == "setup":
            self.code = compile(note["text"], "<setup>", "exec", dont_inherit=True)
        elif self.kind == "draw":
            self.code = self._expression(note["text"])
        if "condition" in note:
            self.condition = self._expression(note["condition"])

    @property
    def is_limited(self) -> bool:
        return self.condition is not None or self.visit is not None

    def _expression(self, source: str) -> CodeType:
        tree = ast.parse(source.strip(), mode="eval")
        self.names |= names_in(tree)
        return compile(tree, "<note>", "eval")


class Narrator:
    def __init__(self, notes: list[Note], statements: dict[int, Statement]) -> None:
        self.error: tuple[int, str] | None = None
        self.after_line: dict[int, list[CompiledNote]] = {}
        self.on_call: dict[int, list[CompiledNote]] = {}
        self.drawn = 0  # characters of all the drawings that were kept
        self._visits: dict[int, int] = {}
        self._setups: list[CompiledNote] = []
        self._own_names: dict[str, Any] = {}
        self._drawing = ""
        for index, note in enumerate(notes):
            statement = statements.get(note["line"])
            if note.get("kind") == "setup":
                self._setups.append(CompiledNote(note, index))
            elif statement or note["line"] == 0:
                line = statement.line if statement else 0
                self.after_line.setdefault(line, []).append(CompiledNote(note, index))
        # A function's parameters have values only in a call, so notes about them are told then.
        for line, group in list(self.after_line.items()):
            if line and any(note.names & statements[line].parameters for note in group):
                self.on_call[line] = self.after_line.pop(line)

    def set_up(self) -> None:
        """Runs the `@setup` statements, in a namespace that the program never sees."""
        namespace: dict[str, Any] = {"__name__": "<setup>"}
        for note in self._setups:
            try:
                exec(note.code or "", namespace)
            except (Exception, SystemExit) as error:
                self._remember(note, error)
        self._own_names = {name: each for name, each in namespace.items() if name[:2] != "__"}

    def tell(
        self, step: Step, group: list[CompiledNote], namespace: dict[str, Any], must: bool = True
    ) -> None:
        """Adds a line's notes for this visit. One that raises is left out, and remembered."""
        visit = self._visits[id(group)] = self._visits.get(id(group), 0) + 1
        namespace |= self._own_names
        told: list[tuple[CompiledNote, list[str]]] = []
        drawings: list[str] = []
        decided: set[str] = set()  # the kinds of which an `@if` or a `@visit` has applied
        for note in group:
            if (note.otherwise and note.kind in decided) or note.visit not in (None, visit):
                continue
            try:
                if note.condition is not None and not eval(note.condition, namespace):
                    continue
                if note.code:
                    drawings.append(_markup_of(eval(note.code, namespace)))
                else:
                    told.append((note, note.template.values(namespace)))
            except RecursionError:
                raise
            except (Exception, SystemExit) as error:
                drawings += [""] * bool(note.code)  # the one before would now mislead
                if must:
                    self._remember(note, error)
            if note.is_limited:  # even if it raised: its "else" might not be true either
                decided.add(note.kind)
        _write(step, told)
        if must and drawings and (drawing := "".join(drawings)) != self._drawing:
            step["drawing"] = self._drawing = drawing
            self.drawn += len(drawing)

    def _remember(self, note: CompiledNote, error: BaseException) -> None:
        self.error = self.error or (note.index, f"{type(error).__name__}: {error}")


def _write(step: Step, told: list[tuple[CompiledNote, list[str]]]) -> None:
    texts = [note.template.with_values(values) for note, values in told]
    if not (whole := " ".join(texts)):
        return
    step["note"] = whole[:MOST_NOTE_LENGTH]
    if len(whole) <= MOST_NOTE_LENGTH and any(note.markup is not None for note, _ in told):
        step["marked_up"] = [
            text if note.markup is None else (note.markup, values)
            for text, (note, values) in zip(texts, told, strict=True)
        ]


def _markup_of(drawing: object) -> str:
    from kodizi.kit.html import fragment  # the browser fetches the kit only when it is used

    markup = str.__str__(fragment(drawing))
    if len(markup) > LONGEST_DRAWING:
        raise ValueError(f"the drawing is longer than {LONGEST_DRAWING} characters")
    return markup
