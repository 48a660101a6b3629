"""Records a program's run as steps. A step is told after its statement has run."""

import ast
import linecache
import sys
from collections.abc import Callable
from itertools import count
from math import inf
from opcode import opname
from time import monotonic
from types import CodeType, FrameType, TracebackType
from typing import Any

from kodizi.runtime.pictures.indexes import find_indexes
from kodizi.runtime.pictures.plan import plan_pictures
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Limits, Loop, News, Note, Pictures, Step, Trace
from kodizi.runtime.terminal import Terminal
from kodizi.runtime.tracing.callees import QUIET_MODULES, Callees
from kodizi.runtime.tracing.changes import NOTHING, Changes
from kodizi.runtime.tracing.effects import EffectFinder
from kodizi.runtime.tracing.far_parts import Focus
from kodizi.runtime.tracing.frames import WINDOW, Activation
from kodizi.runtime.tracing.heap import Heap
from kodizi.runtime.tracing.inspectors import AttributeReader, exception_text
from kodizi.runtime.tracing.notes import CompiledNote, Narrator
from kodizi.runtime.tracing.peeking import Compiler, Look
from kodizi.runtime.tracing.snapshot import Snapshots, Stack, is_function, stack_of
from kodizi.runtime.tracing.statements import Statement, statements_by_line
from kodizi.runtime.tracing.step_counter import StepCounter
from kodizi.runtime.tracing.watching import Watcher

use_pristine_builtins(globals())

CO_COROUTINE = 0x80
# Average work allowed for each step, so that recording costs a bounded time and size.
EVENTS_PER_STEP, OBJECTS_PER_STEP, VALUES_PER_STEP = 100, 50, 120
STEPS_BETWEEN_CHECKS = 16
DRAWN_PER_STEP = 400  # characters of the author's drawings
# While a longer run is being recorded, news of it goes without pictures.
MOST_STEPS_TO_PLAN_OFTEN = 1000
REDRAWS_OF_OUTPUT = 4  # times its limit
# On a slow device, the rest of the time limit is left for the program to finish unrecorded.
SHARE_OF_TIME = 0.4
# A loop or an `await` ends with StopIteration, which the program never sees.
ITERATION_OPCODES = {"FOR_ITER", "END_FOR", "SEND", "END_SEND", "GET_ANEXT"}
NO_VARIABLES: dict[str, Any] = {}
FIND_AND_LOAD = sys.modules["_frozen_importlib"]._find_and_load.__code__

TraceFunction = Callable[[FrameType, str, Any], Any]


def _ignore(frame: FrameType, event: str, argument: object) -> None:
    return None


class Tracer:
    def __init__(
        self,
        filename: str,
        tree: ast.Module,
        notes: list[Note],
        limits: Limits,
        terminal: Terminal,
        on_full: Callable[[FrameType], None],
        is_timed: bool,
    ) -> None:
        """`is_timed` lets the clock end the recording. A build must repeat, so it is not timed."""
        self.is_busy = False  # in the middle of a step, where a signal may find it
        self._filename, self._limits, self._terminal = filename, limits, terminal
        self._on_full = on_full
        self._statements = statements_by_line(tree)
        self.narrator = Narrator(notes, self._statements)
        self._heap = Heap(limits)
        self._stack: list[Activation] = []
        self._tree, self._indexes = tree, find_indexes(tree)
        callees = Callees(tree, vars(sys.modules["__main__"]))
        compiler = Compiler(tree, callees.is_equality_built_in)
        self._changes = Changes(self._heap, EffectFinder(tree, callees, compiler), self._stack)
        self._focus = Focus(self._heap, self._indexes)
        self._watcher = Watcher(linecache.getlines(filename), compiler, self._heap, self._focus)
        self._look = Look(AttributeReader())  # into the innermost frame, during an event
        self._planned: tuple[int, Pictures | None] = (0, None)  # for how many steps
        self._steps: list[Step] = [{"event": "start", "line": 0, "push": [(0, "", 0)]}]
        self._loops: list[Loop] = []
        self._frame_numbers = count()
        self._left = 0  # frames that returned since the last step
        self._output = terminal.feed(finds_figures=True)
        self.told = 0  # steps that news has given, as they will stay
        self._next_check = 0  # of the budget, by the number of steps
        self._events_left = limits["steps"] * EVENTS_PER_STEP
        self._seconds = limits["seconds"] * SHARE_OF_TIME if is_timed else inf
        self.restart_clock()
        self._import_began = 0.0
        self._last_words: list[tuple[Step, Step]] = []  # notes of lines that an exception cut short
        self._raised = 0  # the id of the exception that is passing through the stack
        self._origins: dict[int, int] = {}  # by an exception's id, the step that raised it
        self._raised_at: int | None = None
        self._is_stopped = self._is_complete = False
        self._module: FrameType | None = None
        self._counter = StepCounter(filename, self._statements)
        self._snapshots: Snapshots | None = None
        self._final_state: Step | None = None
        self._on_event: TraceFunction = self._handle
        with terminal.muted():
            self.narrator.set_up()
        self._heap.step = self._steps[0]
        self._tell(self._steps[0], self.narrator.after_line.get(0), dict)

    def start(self) -> None:
        sys.settrace(self._on_call)

    def restart_clock(self) -> None:
        self._deadline = monotonic() + self._seconds

    def postpone(self, seconds: float) -> None:
        """For time that recording does not make any longer."""
        self._deadline += seconds

    def finish(self, error: BaseException | None) -> None:
        """The program has ended, with `error` or without. This lets go of its frames."""
        self._stop()
        if self._is_complete:
            self._raised_at = self._origins.get(id(error))
        else:
            step = self._end_step(
                stack_of(None if error is None else error.__traceback__, self._filename)
            )
            if error is not None and not isinstance(error, SystemExit):
                step["raised"] = exception_text(error, self._limits["text"])
            self._final_state = step
        self._module = self._snapshots = None

    def trace(self, stack: Stack) -> Trace:
        """The whole trace of a program that has finished, or that halts at `stack`."""
        for step, told in self._last_words:
            step.update(told)
            self.told = 0
        steps, rest = self._steps.copy(), self._output.take()
        if rest or not self._is_complete:
            steps.append({**(self._final_state or self._end_step(stack)), "output": rest})
        return self._trace_of(steps, self._pictures(steps))

    def news(self, stack: Stack) -> News:
        self.is_busy = True
        try:
            count = len(self._steps)
            is_due = self._is_stopped or count <= MOST_STEPS_TO_PLAN_OFTEN
            if is_due and count != self._planned[0]:
                self._planned = count, self._pictures(self._steps)
            steps = [*self._steps[self.told :], self._end_step(stack)]
            trace = self._trace_of(steps, self._planned[1])
        finally:
            self.is_busy = False
        return {"first": self.told, "trace": trace}

    def mark_told(self) -> None:
        """The last news has arrived. The next line may still add to its last step."""
        self.told = len(self._steps) - (not self._is_stopped)

    def _pictures(self, steps: list[Step]) -> Pictures | None:
        return plan_pictures(steps, self._tree, self._indexes, self._watcher.uses)

    def _trace_of(self, steps: list[Step], pictures: Pictures | None) -> Trace:
        self._end_loops()
        loops = [loop for loop in self._loops if loop["rounds"]]
        truncated = self._is_stopped and not self._is_complete
        trace: Trace = {"steps": steps, "loops": loops, "truncated": truncated, "window": WINDOW}
        if pictures:
            trace["pictures"] = pictures
        if truncated:
            is_whole = self._counter.is_counting and self._final_state is not None
            trace["left_out"] = (self._counter.steps, "about" if is_whole else "at_least")
        if self._raised_at is not None:
            trace["raised_at"] = self._raised_at
        return trace

    def _end_step(self, stack: Stack) -> Step:
        if self._is_stopped and not self._is_complete and self._module:
            self._snapshots = self._snapshots or Snapshots(self._steps, self._module, self._limits)
            return self._snapshots.take(stack)
        line = stack[-1][1] if stack and not self._is_complete else 0
        return {"event": "end", "line": line, "pop": self._left}

    def _end_loops(self) -> None:
        """Those that are still running end, so far, with the last step."""
        for activation in self._stack:
            for loop in activation.loops:
                loop["end"] = len(self._steps) - 1

    def _stop(self) -> None:
        sys.settrace(None)
        self._is_stopped = True
        for activation in self._stack:
            activation.frame.f_trace = None
        self._end_loops()
        self._stack.clear()
        self._heap.let_go()
        self._focus.let_go()
        self._look = Look(AttributeReader())

    def _stop_at_limit(self, frame: FrameType) -> None:
        frames = [activation.frame for activation in self._stack]
        self._stop()
        self.is_busy = False
        self._on_full(frame)
        self._counter.start([*frames, frame] if self._is_stepped(frame.f_code) else frames)

    def _on_call(self, frame: FrameType, event: str, argument: None) -> TraceFunction | None:
        if self.is_busy:
            return None
        code = frame.f_code
        if code.co_filename == self._filename:
            if self._is_stepped(code):
                return self._handle(frame, event, code)
            statement = self._statements.get(frame.f_lineno)  # of a comprehension, or a class
            if not (statement and code.co_name[0] == "<" and self._changes.effects_of(statement)):
                self._heap.needs_walk = True
        elif frame.f_globals.get("__name__") not in QUIET_MODULES:
            self._heap.needs_walk = True
        if code is FIND_AND_LOAD:
            # Importing a large package takes a million calls, which are no work of the program's.
            sys.settrace(_ignore)
            frame.f_trace_lines = False
            self._import_began = monotonic()
            return self._after_import
        self._events_left -= 1
        if self._events_left % 1000 == 0 and monotonic() > self._deadline:
            self._events_left = 0
        return None if self._events_left > 0 else self._handle(frame, "limit", None)

    def _after_import(self, frame: FrameType, event: str, argument: object) -> TraceFunction:
        if event == "return" and sys.gettrace() is _ignore:
            self.postpone(monotonic() - self._import_began)
            self.start()
        return self._after_import

    def _is_stepped(self, code: CodeType) -> bool:
        is_stepped = is_function(code) if self._module else code.co_name == "<module>"
        return is_stepped and code.co_filename == self._filename

    def _handle(self, frame: FrameType, event: str, argument: Any) -> TraceFunction | None:
        if self._is_stopped:
            return None
        self.is_busy = True
        look = self._look
        try:
            self._events_left -= 1
            if self._events_left <= 0 and self._module:
                self._stop_at_limit(frame)
                return None
            if event == "line":
                activation = self._stack[-1]
                running, upcoming = activation.statement, self._statements.get(frame.f_lineno)
                if upcoming and (
                    upcoming is not running or upcoming.is_one_line_loop or activation.has_raised
                ):
                    look.variables = look.globals = activation.globals
                    if activation.read_locals:
                        look.variables = activation.read_locals()
                    self._on_line(activation, upcoming, look)
            elif event == "call":
                self._on_enter(frame, argument or frame.f_code, look)
            else:
                activation = self._stack[-1]
                look.variables, look.globals = activation.variables(), frame.f_globals
                if event == "return":
                    self._on_leave(activation, argument)
                elif event == "exception":
                    self._on_exception(activation, argument[1], argument[2])
        except Exception:
            # No room left to recurse, or a thread changed what we read. The program goes on alone.
            sys.settrace(None)
            self._is_stopped = True
            # No room for a call, either.
            del self._heap.waiting[:], self._stack[:], look.reads, look.writes, look.seen
            return None
        finally:
            look.variables = look.globals = NO_VARIABLES
            self.is_busy = False
        return self._on_event

    def _check_budget(self) -> None:
        most = self._limits["steps"]
        self._next_check = min(len(self._steps) + STEPS_BETWEEN_CHECKS, most)
        if (
            len(self._steps) >= most
            or monotonic() > self._deadline
            or self._heap.visited > most * OBJECTS_PER_STEP
            or self._heap.stored > most * VALUES_PER_STEP
            or self.narrator.drawn > most * DRAWN_PER_STEP
            or self._output.screen.redrawn > self._limits["output"] * REDRAWS_OF_OUTPUT
        ):
            self._events_left = 0

    def _on_enter(self, frame: FrameType, code: CodeType, look: Look) -> None:
        stack = self._stack
        caller = stack[-1].statement if stack else None
        activation = Activation(frame, code, next(self._frame_numbers))
        stack.append(activation)
        look.variables, look.globals = activation.variables(), frame.f_globals
        if activation.number == 0:
            self._module = frame
            self._check_budget()
            if any(not str(name).startswith("__") for name in frame.f_globals):
                # What a session's earlier blocks left is there from the start.
                self._changes.record(self._steps[0], None, look, NOTHING)
            return
        if len(stack) > WINDOW + 1:
            self._heap.links.release(stack[-WINDOW - 1].row)
        resumes = frame.f_trace is not None
        statement = self._statements.get(frame.f_lineno if resumes else code.co_firstlineno)
        step = self._record("resume" if resumes else "call", statement, stack[-2])
        step["push"] = [(activation.number, activation.name, caller.line if caller else 0)]
        if resumes and statement:
            activation.statement, activation.was_told = statement, statement.is_bare_yield
            effects = self._changes.effects_of(statement)
            activation.effects = None if activation.is_lambda else effects
        elif statement and statement.line in self.narrator.on_call and not activation.is_lambda:
            self._tell(step, self.narrator.on_call[statement.line], activation.namespace)

    def _on_line(self, activation: Activation, upcoming: Statement, look: Look) -> None:
        running = activation.statement
        self._raised = 0
        if activation.has_raised:
            activation.has_raised, self._heap.needs_walk = False, True
        elif running:
            if upcoming.is_with and upcoming.line in running.inside:
                self._heap.needs_walk = True
                return  # leaving the block calls __exit__ on the `with` line
            step = self._record("line", running, activation)
            if activation.sight:
                self._watcher.after(activation, step, upcoming)
            if running.line in self.narrator.after_line and (
                not running.is_for or upcoming is running or running.line in upcoming.inside
            ):  # an exhausted `for` has no note
                self._tell_line(step, activation)
        loops = activation.loops
        if loops and loops[-1]["line"] == upcoming.line:
            loops[-1]["rounds"].append(len(self._steps) - 1)
        elif upcoming.is_loop or (loops and loops[-1]["line"] not in upcoming.inside):
            self._loops += activation.follow_loops(upcoming, len(self._steps) - 1)
        activation.statement, activation.was_told, activation.sight = upcoming, False, None
        if upcoming not in self._watcher.idle or self._heap.has_library:
            self._watcher.before(activation, upcoming, look)
        self._changes.expect(activation, upcoming, look)
        if look.seen or look.after_call or look.reads or look.writes:
            look.forget()

    def _on_leave(self, activation: Activation, value: object) -> None:
        frame, statement = activation.frame, activation.statement
        opcode = opname[activation.code.co_code[frame.f_lasti]]
        returns = opcode.startswith("RETURN")
        if returns or (opcode in ("YIELD_VALUE", "RESUME") and not activation.has_raised):
            if activation.number:
                statement = statement or self._statements.get(frame.f_lineno)
                is_awaiting = not returns and activation.code.co_flags & CO_COROUTINE
                shown = NOTHING if is_awaiting else value
                step = self._record("return" if returns else "yield", statement, activation, shown)
            elif statement:
                step = self._record("line", statement, activation)
            if statement and activation.sight:
                self._watcher.after(activation, step, None)
            is_told = statement and (not statement.is_for if returns else statement.is_bare_yield)
            if is_told and self.narrator.after_line:
                self._tell_line(step, activation)
            if activation.number == 0:
                self._last_words.clear()
        if activation.loops:
            activation.follow_loops(None, len(self._steps) - 1)
        self._heap.links.release(self._stack.pop().row)
        if activation.number:
            self._left += 1
        else:
            self._is_complete = True
            self._stop()

    def _on_exception(
        self, activation: Activation, error: BaseException, traceback: TracebackType | None
    ) -> None:
        frame, statement = activation.frame, activation.statement
        is_end_of_iteration = type(error) is StopIteration or type(error) is StopAsyncIteration
        if (
            is_end_of_iteration
            and opname[activation.code.co_code[frame.f_lasti]] in ITERATION_OPCODES
        ):
            return
        activation.has_raised = self._heap.needs_walk = True
        activation.effects = None
        is_origin = not self._has_passed_a_step(traceback and traceback.tb_next)
        if isinstance(error, SystemExit):  # an ordinary end
            self._origins.pop(id(error), None)
            self._last_words.clear()
            if is_origin:
                self._tell_line(self._record("line", statement, activation), activation, must=False)
            return
        if is_origin:
            self._origins[id(error)] = len(self._steps)
        step = self._record("exception", statement, activation)
        step["raised"] = exception_text(error, self._limits["text"])
        self._watcher.after(activation, step, None)
        if statement and isinstance(statement.node, ast.Raise):
            self._tell_line(step, activation)
        elif self._raised != id(error):
            # Most notes assume that their line worked. This one is shown if the program ends here.
            unsure: Step = {"event": "exception", "line": step["line"]}
            self._tell_line(unsure, activation, must=False)
            self._last_words = [(step, unsure)] if "note" in unsure else []
        self._raised = id(error)

    def _has_passed_a_step(self, traceback: TracebackType | None) -> bool:
        while traceback:
            frame = traceback.tb_frame
            if frame is self._module or self._is_stepped(frame.f_code):
                return True
            traceback = traceback.tb_next
        return False

    def _record(
        self, event: Any, statement: Statement | None, ran: Activation, value: object = NOTHING
    ) -> Step:
        """`ran` is the frame that has run since the last step."""
        step: Step = {"event": event, "line": statement.line if statement else 0}
        if statement and statement.last > statement.line:
            step["last"] = statement.last
        heap = self._heap
        if self._left:
            step["pop"] = self._left
            heap.needs_walk |= self._left > 1
            self._left = 0
        ran.is_settled = False
        self._changes.record(step, ran, self._look, value)
        if heap.has_large:
            focus, has_turned = self._focus, ran is not self._stack[-1] or "pop" in step
            if "variables" in step or heap.is_rearranged or has_turned or focus.has_fields:
                focus.follow_pointers(self._stack[-1].name, self._look, has_turned)
            if focus.has_moved or focus.used:
                focus.move()
            if heap.links.doubted or heap.waiting:
                heap.finish()
        terminal = self._terminal
        if (terminal.has_gathered or self._output.taken < len(terminal.pieces)) and (
            output := self._output.take()
        ):
            step["output"] = output
        self._steps.append(step)
        # Only a statement whose effects are unknown can wait, or make much work for us.
        if ran.effects is None or len(self._steps) >= self._next_check:
            self._check_budget()
        return step

    def _tell_line(self, step: Step, activation: Activation, must: bool = True) -> None:
        if activation.statement and not (activation.is_lambda or activation.was_told):
            notes = self.narrator.after_line.get(activation.statement.line)
            self._tell(step, notes, activation.namespace, must)

    def _tell(
        self,
        step: Step,
        notes: list[CompiledNote] | None,
        namespace: Callable[[], dict[str, Any]],
        must: bool = True,
    ) -> None:
        if notes:
            with self._terminal.muted():
                self.narrator.tell(step, notes, namespace(), must)
            self._heap.needs_walk = True  # a note is code, too
            self._check_budget()
