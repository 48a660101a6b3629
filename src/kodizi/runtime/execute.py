"""Runs a job in this interpreter, which is of no further use afterwards."""

import ast
import builtins
import gc
import linecache
import os
import sys
from collections.abc import Callable
from os import _exit
from pathlib import Path
from time import monotonic
from types import CodeType, FrameType
from typing import NoReturn

from kodizi.runtime import interpreter
from kodizi.runtime.back_doors import has_generator_with_cleanup, only_prints
from kodizi.runtime.calls import call, empty_result, enter_course
from kodizi.runtime.cells import source as cells
from kodizi.runtime.formatting import SiteLocale
from kodizi.runtime.keyboard import Keyboard
from kodizi.runtime.position import Locator
from kodizi.runtime.pristine import PRISTINE, use_pristine_builtins
from kodizi.runtime.progress import Progress
from kodizi.runtime.protocol import Cell, Emit, Job, Program, Result, ResultEvent, Stop
from kodizi.runtime.replay import Replay
from kodizi.runtime.templates import parse_field
from kodizi.runtime.terminal import Terminal, is_writing
from kodizi.runtime.tracing.tracer import Tracer

use_pristine_builtins(globals())

NAP_SECONDS, LONG_SLEEP_SECONDS = 0.005, 0.05


def execute(job: Job, emit: Emit, scratch: str) -> None:
    """Emits a result for each cell. `scratch` is an empty folder."""
    execution = Execution(job, emit, scratch, is_watched=False)
    execution.start()
    execution.run(job["cells"])


class Execution:
    def __init__(self, job: Job, emit: Emit, scratch: str, is_watched: bool) -> None:
        """A run that `is_watched` emits its output and progress too, and wants calls of `pulse`."""
        self._job, self._emit, self._is_watched = job, emit, is_watched
        self._terminal = Terminal(
            scratch,
            job["limits"]["output"],
            emit if is_watched else None,
            self._halt,
            self._answered,
        )
        self._keyboard = Keyboard(self._terminal)
        self._process = os.getpid()
        self._result = empty_result()
        self._tracer: Tracer | None = None
        self._locator: Locator | None = None
        self._progress: Progress | None = None
        self._replay: Replay | None = None
        self._is_students = self._has_discounted = False
        self._programs = 0
        self._has_finalizers = True  # for all that is known

    def start(self) -> None:
        gc.freeze()  # the collection at exit need not look at the runtime's own objects
        enter_course(self._job)
        interpreter.seed_randomness(self._job["seed"])
        interpreter.new_main_module()
        os.environ["MPLBACKEND"] = "module://kodizi.runtime.figures"

    def run(self, to_run: list[Cell]) -> None:
        """In a session, each call goes on where the last one ended."""
        with SiteLocale.of(self._job):
            self._run_cells(to_run)

    def pulse(self) -> None:
        if self._progress:
            self._progress.pulse()

    def interrupt(self) -> None:
        """Halts the program, unless the runtime is at work. Whoever asked knows the real reason."""
        if self._progress and self._progress.can_report and not is_writing(sys._getframe()):
            self._halt("time")

    def journal(self) -> str:
        return self._replay.journal() if self._replay else ""

    def _run_cells(self, to_run: list[Cell]) -> None:
        for cell in to_run:
            self._result, self._tracer, self._locator = empty_result(), None, None
            program = cell if cell["kind"] == "program" else None
            self._terminal.clear(program["answers"] if program else [], "resume" in cell)
            self._keyboard.connect(program["code"] if program else "")
            self._run_cell(cell)
            if os.getpid() != self._process:  # the program forked, and this is its child
                _exit(self._result["exit_code"])
            if program and len(to_run) == 1 and not program.get("in_session"):
                interpreter.shut_down(self._has_finalizers)
            self._terminal.flush()
            self._report(None)

    def _run_cell(self, cell: Cell) -> None:
        filename = ""
        try:
            if cell["kind"] == "program":
                self._programs += 1
                filename = cell["path"] + (f" [{self._programs}]" if self._programs > 1 else "")
                self._run_program(self._prepare(cell, filename), "is_cell" in cell)
            elif cell["kind"] == "value":
                field = parse_field(cell["field"])
                self._result["value"] = field.fill(vars(sys.modules["__main__"]))
            else:
                if self._programs:  # a call's paths start from the root, which a program leaves
                    os.chdir(self._job["root"])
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
        if "is_cell" in program:
            cells.prepare_for_cells()
            tree = ast.parse(cells.without_needless_magics(source), filename)
            code = cells.compile_cell(tree, source, filename)
        else:
            tree = ast.parse(source, filename)
            code = compile(tree, filename, "exec", dont_inherit=True)
        limits = self._job["limits"]
        is_first = self._programs == 1 and "is_cell" not in program
        self._terminal.is_alone = is_first and only_prints(tree)
        self._has_finalizers = not self._terminal.is_alone or has_generator_with_cleanup(tree)
        self._locator = Locator(filename, tree, limits)
        if "resume" in program and not self._replay:
            self._replay = Replay(program["resume"], self._terminal, self._sleep)
            self._replay.install(source)
        if program["trace"]:
            notes = program["notes"]
            self._is_students = "original" in program
            if notes and program.get("original", source) != source:
                from kodizi.runtime.tracing.line_matching import move_notes

                notes = move_notes(notes, program["original"], source)
            self._tracer = Tracer(
                filename,
                tree,
                notes,
                limits,
                self._terminal,
                self._on_full,
                is_timed=self._is_students,
            )
        if self._is_watched:
            self._progress = Progress(self._locator, self._terminal, self._tracer, self._emit)
        return code

    def _run_program(self, code: CodeType, is_cell: bool) -> None:
        if not self._has_discounted:
            self._has_discounted = True
            interpreter.discount_own_frames()
        main_globals = vars(sys.modules["__main__"])
        error = None
        if self._progress:
            self._progress.start(code)
        if self._tracer:
            self._tracer.start()
        try:
            if code.co_flags & cells.IS_COROUTINE:
                cells.wait_for(eval(code, main_globals))
            else:
                exec(code, main_globals)
            if is_cell:
                cells.show_open_figures()
        except BaseException as raised:
            error = raised
            raise
        finally:
            if self._tracer:
                sys.settrace(None)
            if self._progress:
                self._progress.stop()
            if self._tracer:
                self._tracer.finish(error)
            del error  # it holds this frame, and the program's

    def _on_full(self, frame: FrameType) -> None:
        if self._progress:
            self._progress.report(frame)
        self._emit({"type": "trace"})

    def _answered(self) -> None:
        """Each answer starts the time limit afresh."""
        self._emit({"type": "answered"})
        if self._tracer:
            self._tracer.restart_clock()
        if self._replay and not self._terminal.answers:
            self._replay.set_clocks()

    def _sleep(self, real: Callable[[float], None], seconds: float) -> None:
        """In naps, because no pulse comes during one."""
        end = monotonic() + seconds
        if self._tracer:
            self._tracer.postpone(seconds)
        if self._progress and seconds > LONG_SLEEP_SECONDS:
            self._progress.report(sys._getframe())
        while (left := end - monotonic()) > 0:
            real(min(left, NAP_SECONDS))

    def _halt(self, reason: Stop) -> NoReturn:
        """Ends the run from inside the program, which could catch an exception."""
        sys.settrace(None)
        if self._progress:
            self._progress.stop()
        self._report(reason)
        _exit(0)

    def _report(self, stop: Stop | None) -> None:
        programs_builtins = builtins.__dict__.copy()
        builtins.__dict__.update(PRISTINE)
        result: Result = self._result
        result["output"] = self._terminal.chunks()
        result["stop"] = stop
        result["unused_answers"] = len(self._terminal.answers)
        if not stop:
            self._terminal.answers.clear()  # or it would hold its output back
        stack = self._locator.stack(sys._getframe()) if self._locator and stop else []
        if self._locator and stack:
            recent = self._progress.recent_lines() if self._progress else ()
            result["position"] = self._locator.position(stack, recent)
        if stop == "input" and self._replay:
            result["question"] = {"is_secret": self._terminal.is_secret, "journal": self.journal()}
        event: ResultEvent = {"type": "result", "result": result}
        if self._tracer:
            result["trace"] = self._tracer.trace(stack)
            if self._tracer.told:
                event["first"] = self._tracer.told
                del result["trace"]["steps"][: self._tracer.told]
            if self._tracer.narrator.error and not self._is_students:
                result["note_error"] = self._tracer.narrator.error
        self._terminal.send()
        self._emit(event)
        builtins.__dict__.update(programs_builtins)  # a session's next block expects them
