"""The state that a program has got to after its recording ended, as one last step."""

from types import CodeType, FrameType, TracebackType

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Limits, Step, Value
from kodizi.runtime.tracing.frames import WINDOW, Activation
from kodizi.runtime.tracing.heap import Heap

use_pristine_builtins(globals())

CO_OPTIMIZED = 0x1  # functions have this flag; class bodies do not

Stack = list[tuple[FrameType, int]]  # the program's own frames and their lines, outermost first


def stack_at(frame: FrameType | None, filename: str) -> Stack:
    stack = []
    while frame:
        if frame.f_code.co_filename == filename:
            stack.append((frame, frame.f_lineno or 0))
        frame = frame.f_back
    return stack[::-1]


def stack_of(traceback: TracebackType | None, filename: str) -> Stack:
    """A frame that raised an exception again is in its traceback twice."""
    lines = {}
    while traceback:
        if traceback.tb_frame.f_code.co_filename == filename:
            lines[traceback.tb_frame] = traceback.tb_lineno or 0
        traceback = traceback.tb_next
    return list(lines.items())


def is_function(code: CodeType) -> bool:
    """Comprehensions and class bodies are single steps, with a frame (3.11) or without."""
    name = code.co_name
    is_named = (name == "<lambda>" or name[0] != "<") and name != "__annotate__"
    return is_named and bool(code.co_flags & CO_OPTIMIZED)


class Snapshots:
    """Each snapshot follows `steps` directly, and takes the place of the one before."""

    def __init__(self, steps: list[Step], module: FrameType, limits: Limits) -> None:
        self._module, self._limits = module, limits
        self._depth = self._frames = self._objects = 0
        self._globals: dict[str, Value | None] = {}
        for step in steps:
            if "push" in step:
                self._frames += len(step["push"])
            if "pop" in step:
                self._depth -= step["pop"]
            if "heap" in step:
                self._objects = max(self._objects, *[number for number, _ in step["heap"]])
            if "variables" in step:
                for frame, name, value in step["variables"]:
                    if not frame:
                        self._globals[name] = value
        self._depth += self._frames

    def take(self, stack: Stack) -> Step:
        step: Step = {"event": "end", "line": 0, "pop": self._depth - 1, "push": []}
        calls: list[Activation] = []
        for frame, line in stack:
            if is_function(frame.f_code):
                calls.append(Activation(frame, frame.f_code, self._frames + len(calls)))
                step["push"].append((calls[-1].number, calls[-1].name, step["line"]))
            step["line"] = line
        heap = Heap(self._limits, first_number=self._objects + 1)
        heap.step = step
        # The innermost frame comes first, for when there are more objects than a step draws.
        for each in [*calls[-WINDOW:][::-1], Activation(self._module, self._module.f_code, 0)]:
            each.read_all(heap, each.variables())
        variables = step.get("variables", [])
        gone = self._globals.keys() - {name for frame, name, _ in variables if not frame}
        step["variables"] = [
            *((frame, n, to) for frame, n, to in variables if frame or self._globals.get(n) != to),
            *((0, name, None) for name in sorted(gone) if self._globals[name] is not None),
        ]
        step["heap"] = []
        heap.finish()
        heap.let_go()
        return step
