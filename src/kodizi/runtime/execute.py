"""Runs a job in this interpreter, which is of no further use afterwards."""

import ast
import builtins
import gc
import linecache
import os
import sys
from os import _exit
from pathlib import Path
from types import CodeType
from typing import NoReturn

from kodizi.runtime import interpreter
from kodizi.runtime.calls import call, empty_result, enter_course
from kodizi.runtime.pristine import PRISTINE, use_pristine_builtins
from kodizi.runtime.protocol import Cell, Emit, Job, Program, Result, Stop
from kodizi.runtime.templates import parse_field
from kodizi.runtime.terminal import Terminal
from kodizi.runtime.tracing.tracer import Tracer

use_pristine_builtins(globals())


def execute(job: Job, emit: Emit, scratch: str) -> None:
    """Emits output as it is written, and a result for each cell. `scratch` is an empty folder."""
    gc.freeze()  # the collection at exit need not look at the runtime's own objects
    Execution(job, emit, scratch).run()


class Execution:
    def __init__(self, job: Job, emit: Emit, scratch: str) -> None:
        self._job, self._emit = job, emit
        self._terminal = Terminal(scratch, job["limits"]["output"], emit, self._halt)
        self._process = os.getpid()
        self._result = empty_result()
        self._tracer: Tracer | None = None
        self._is_students = False
        self._programs = 0

    def run(self) -> None:
        enter_course(self._job)
        interpreter.seed_randomness(self._job["seed"])
        interpreter.new_main_module()
        os.environ["MPLBACKEND"] = "module://kodizi.runtime.figures"
        for cell in self._job["cells"]:
            self._result, self._tracer = empty_result(), None
            self._terminal.clear(cell["answers"] if cell["kind"] == "program" else [])
            self._run_cell(cell)
            if os.getpid() != self._process:  # the program forked, and this is its child
                _exit(self._result["exit_code"])
            if cell["kind"] == "program" and len(self._job["cells"]) == 1:
                interpreter.shut_down()
            self._terminal.flush()
            self._report(None)

    def _run_cell(self, cell: Cell) -> None:
        filename = ""
        try:
            if cell["kind"] == "program":
                self._programs += 1
                filename = cell["path"] + (f" [{self._programs}]" if self._programs > 1 else "")
                self._run_program(self._prepare(cell, filename))
            elif cell["kind"] == "value":
                field = parse_field(cell["field"])
                self._result["value"] = field.fill(vars(sys.modules["__main__"]))
            else:
                self._result["value"] = call(cell)
        except SystemExit as request:
            if isinstance(request.code, int | None):
                self._result["exit_code"] = int(request.code or 0)
            else:
                self._terminal.show("err", f"{request.code}\n")
                self._result["exit_code"] = 1
        except BaseException as error:
            builtins.__dict__.update(PRISTINE)
            from kodizi.runtime.errors import describe_error

            self._result["error"] = describe_error(error, filename)
            self._result["exit_code"] = 1

    def _prepare(self, program: Program, filename: str) -> CodeType:
        source, path = program["code"], Path(self._job["root"], program["path"])
        interpreter.import_from([path.parent])
        os.chdir(Path(self._job["root"], program["cwd"]))
        if "width" in program:
            os.environ["COLUMNS"] = str(program["width"])
        sys.argv = [path.name]
        sys.modules["__main__"].__file__ = str(path)
        lines = [line + "\n" for line in source.split("\n")]
        linecache.cache[filename] = (len(source), None, lines, filename)
        tree = ast.parse(source, filename)
        code = compile(tree, filename, "exec", dont_inherit=True)
        if program["trace"]:
            notes = program["notes"]
            self._is_students = "original" in program
            if notes and program.get("original", source) != source:
                from kodizi.runtime.tracing.line_matching import move_notes

                notes = move_notes(notes, program["original"], source)
            limits = self._job["limits"]
            self._tracer = Tracer(
                filename,
                tree,
                notes,
                limits,
                self._terminal,
                self._emit,
                is_timed=self._is_students,
            )
        return code

    def _run_program(self, code: CodeType) -> None:
        if self._programs == 1:
            interpreter.discount_own_frames()
        main_globals = vars(sys.modules["__main__"])
        if self._tracer:
            self._tracer.start()
        try:
            exec(code, main_globals)
        finally:
            if self._tracer:
                self._tracer.stop()

    def _halt(self, reason: Stop) -> NoReturn:
        """Ends the run from inside the program, which could catch an exception."""
        sys.settrace(None)
        self._report(reason)
        _exit(0)

    def _report(self, stop: Stop | None) -> None:
        programs_builtins = builtins.__dict__.copy()
        builtins.__dict__.update(PRISTINE)
        result: Result = self._result
        result["output"] = self._terminal.chunks()
        result["stop"] = stop
        result["unused_answers"] = len(self._terminal.answers)
        if self._tracer:
            result["trace"] = self._tracer.trace(is_waiting=stop == "input")
            if self._tracer.narrator.error and not self._is_students:
                result["note_error"] = self._tracer.narrator.error
        self._emit({"type": "result", "result": result})
        builtins.__dict__.update(programs_builtins)  # a session's next block expects them
