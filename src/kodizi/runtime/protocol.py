"""The plain values that go into a run and come out of it. All of them are JSON."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict


class Limits(TypedDict):
    seconds: float  # for each cell; enforced from outside, by ending the process or worker
    memory_mb: int  # enforced from outside
    output: int  # characters
    steps: int
    items: int  # entries shown of one container
    text: int  # characters shown of one string or number


class Note(TypedDict):
    line: int  # in the listing; 0 is before the first line runs
    text: str
    condition: NotRequired[str]
    visit: NotRequired[int]
    otherwise: NotRequired[bool]
    kind: NotRequired[Literal["draw", "setup"]]  # its text is an expression, or a statement
    markup: NotRequired[int]  # which of the page's templates holds its code, emphasis and maths


class Resume(TypedDict):
    """Lets a run that starts over go on as if it had only waited."""

    journal: str  # of the result that asked; empty at first
    waited: float  # seconds that the student took to answer


class Program(TypedDict):
    """Runs `code` as `__main__`. Paths are relative to the job's root, with forward slashes."""

    kind: Literal["program"]
    code: str
    path: str
    cwd: str
    # The lines of the standard input. None ends the input there, as Ctrl+D does. After the last,
    # `input()` stops the run with "input"; so does every other way of reading, given `resume`.
    answers: Sequence[str | None]
    resume: NotRequired[Resume]  # somebody is there to answer
    trace: bool
    notes: list[Note]
    # Marks a student's run: the listing that `notes` were written for. Notes move with their
    # lines into `code`, and one that no longer evaluates is dropped.
    original: NotRequired[str]
    width: NotRequired[int]
    is_cell: NotRequired[bool]  # its last expression shows its value, and it has `display`
    in_session: NotRequired[bool]  # Python does not shut down after it, and a worker is kept


class InlineValue(TypedDict):
    """Formats `expression` or `expression:spec` in `__main__`, in the site's language."""

    kind: Literal["value"]
    field: str


class Call(TypedDict):
    """Calls `module:function` with keyword arguments; the result's `value` is what it returns."""

    kind: Literal["call"]
    function: str
    arguments: dict[str, Any]


Cell = Program | InlineValue | Call


class Job(TypedDict):
    """Cells that run in order in one fresh interpreter and share its `__main__`."""

    cells: list[Cell]
    root: str  # the course folder; "/" in the browser
    code_dir: str  # relative to the root; importable from every cell
    seed: int  # for unseeded randomness; a replay after input() repeats it
    language: str
    decimal: str  # the language's decimal sign
    percent: str  # its pattern for percentages: "%#" or "#%"
    limits: Limits


# "in" is an answer as a terminal echoes it; "image" is a data URL or, once a trace has shown
# it, the markup of a printed figure.
Stream = Literal["out", "err", "in", "image"]
Chunk = tuple[Stream, str]  # as it was written, control characters and all
# Output as screen.py makes it ready to draw. Text may have classes for its colours. "erase" takes
# back that many lines, of which the first is the one that no newline has ended.
Text = Chunk | tuple[Stream, str, str]
Shown = Text | tuple[Literal["erase"], int]

# An atom's text is ready to show. "name" is a function, class, module or type hint; "opaque"
# shows a type.
AtomKind = Literal["number", "fraction", "string", "constant", "name", "opaque"]
Atom = tuple[AtomKind, str]
Value = Atom | int  # an int is the number of a heap object


class Table(TypedDict):
    """A 2-D array or a DataFrame. Its object's items are one part of it, row by row."""

    size: tuple[int, int]
    corner: tuple[int, int]  # the row and column at which that part starts
    part: tuple[int, int]  # and its size
    rows: NotRequired[list[str]]  # that part's labels
    columns: NotRequired[list[str]]


class HeapObject(TypedDict):
    kind: Literal["list", "tuple", "set", "dict", "object"]
    type: str
    # For a dict: key, value, key, value... For an object: the same, with "name" atoms as keys.
    items: list[Value]
    more: NotRequired[int]  # entries left out
    table: NotRequired[Table]


# Entries of a long sequence that lie past its first items, where the program is at work: its
# number, where they start, and their texts or numbers. None once they are no longer followed.
Far = tuple[int, int, list[str | int] | None]
# An object's number or a string's variable; then a position, a key's text or a field's name;
# and for a table, a column.
Read = tuple[int | str, int | str] | tuple[int | str, int | str, int]
Outcome = Literal["taken", "skipped", "repeated", "ended"]


class Step(TypedDict):
    """What changed since the step before. Apply `pop`, then `push`, then the rest.

    Of an object that is in `heap`, that is the whole truth. Others take `resized`, then `entries`.

    A frame is still on the stack in its own "return" or "yield" step, and leaves in the next.
    A frame that is pushed starts with no variables, and a frame's number is never reused.
    """

    event: Literal["start", "line", "call", "return", "yield", "resume", "exception", "end"]
    line: int  # the first line of the statement that just ran, or 0
    last: NotRequired[int]  # its last line, if it has several
    pop: NotRequired[int]
    push: NotRequired[list[tuple[int, str, int]]]  # frame, name, the line its caller waits on
    variables: NotRequired[list[tuple[int, str, Value | None]]]  # frame, name, value or gone
    heap: NotRequired[list[tuple[int, HeapObject | None]]]  # number, object or gone
    output: NotRequired[list[Shown]]
    # An object's number, how many items left its front, how many it has now, and its `more`.
    resized: NotRequired[list[tuple[int, int, int, int]]]
    entries: NotRequired[list[tuple[int, int, Value]]]  # a number, a position in its items, a value
    far: NotRequired[list[Far]]
    read: NotRequired[list[Read]]
    test: NotRequired[tuple[str, Outcome]]  # of an `if` or a `while`, with its values put in
    note: NotRequired[str]
    # The same note in parts: plain text, or a note's `markup` and the values of its fields.
    marked_up: NotRequired[list[str | tuple[int, list[str]]]]
    drawing: NotRequired[str]  # HTML that stays up until the next; empty takes it down
    value: NotRequired[Value]  # returned or yielded
    raised: NotRequired[str]


class Loop(TypedDict):
    """One execution of a loop statement, by step index."""

    line: int
    frame: int
    names: list[str]  # the variables that it may change
    start: int
    rounds: list[int]  # the last step of each round
    end: int


class Index(TypedDict):
    """The variables that one function uses as places in a sequence, a table or a graph."""

    of: str  # a variable, or a path such as `self.items`; so are the names
    axis: int  # 0 for entries or rows, 1 for columns, 2 for the neighbours in a graph
    names: list[str]
    range: NotRequired[tuple[str, str]]  # the two whose middle is taken


class Family(TypedDict):
    """Records that link to each other. A field is a name, a key's text or a position."""

    picture: Literal["chain", "tree"]
    nodes: list[int]
    links: list[str]
    lists: list[str]  # the links that hold a list, set or dict of children
    labels: list[str]  # the fields that are written in a node
    back: NotRequired[str]  # the link to the parent, or to the node before


class Graph(TypedDict):
    object: int
    nodes: list[str]  # all that it ever has, so that each keeps its place
    edges: list[tuple[int, int]]
    directed: bool
    position: NotRequired[int]  # of the neighbour in a pair whose other item is the weight
    marks: list[int]  # sets of its nodes, such as those visited
    values: list[int]  # dicts from its nodes to numbers, such as distances


class Pictures(TypedDict):
    """What is drawn as a picture. Objects go by number, and functions by their frames' name."""

    cells: list[int]
    strings: dict[str, list[str]]  # each function's variables that are drawn as cells
    grids: list[int]
    families: list[Family]
    graphs: list[Graph]
    calls: dict[str, list[str]]  # recursive functions, and the parameters that tell calls apart
    indexes: dict[str, list[Index]]
    rows: int  # the room that the fullest step needs: rows of cells, and taller figures
    figures: int


class Trace(TypedDict):
    """Step 0 is "start" and pushes frame 0, the module, whose name is empty.

    The steps' outputs add up to the whole output. What came after the last recorded line (past a
    limit, or at exit) is in a final "end" step. In a truncated trace, that step has the state in
    which the program ended, raised or was stopped.
    """

    steps: list[Step]
    loops: list[Loop]
    truncated: bool
    left_out: NotRequired[tuple[int, Literal["about", "at_least"]]]  # steps, if truncated
    raised_at: NotRequired[int]  # the step that raised the exception that ended the program
    pictures: NotRequired[Pictures]
    window: int  # only the module and this many innermost frames have current variables


class Hint(TypedDict):
    """A plain explanation: a key of messages/errors.json and the values for its braces."""

    key: str
    values: dict[str, str]


class Error(TypedDict):
    type: str
    bases: list[str]
    message: str
    line: int  # the innermost line in the cell's own code, or 0
    traceback: str  # begins in the cell's own code
    hint: Hint | None


# The runtime stops a run for "input" and "output". Whoever watches it adds the others.
Stop = Literal["input", "output", "time", "memory", "crash", "exit"]


class RunningLoop(TypedDict):
    line: int
    last: int  # of its body
    variables: list[tuple[str, str]]  # a few that it tests or changes, and their values


class Position(TypedDict):
    line: int  # the innermost line in the cell's own code, or 0
    loop: NotRequired[RunningLoop]


class Question(TypedDict):
    is_secret: bool
    journal: str


class Result(TypedDict):
    output: list[Chunk]
    error: Error | None
    stop: Stop | None
    exit_code: int
    unused_answers: int
    trace: NotRequired[Trace]
    position: NotRequired[Position]  # where a run with `stop` was, if that is known
    question: NotRequired[Question]  # with the stop "input", for a program with `resume`
    note_error: NotRequired[tuple[int, str]]  # which note, and the cause; never in a student's run
    value: NotRequired[Any]


def changed_objects(
    step: Step, heap: Mapping[int, HeapObject | None]
) -> dict[int, HeapObject | None]:
    """What a step makes of the objects that it changes, given all as they were before it."""
    whole = dict(step.get("heap", ()))
    edited: dict[int, HeapObject] = {}
    for number, dropped, length, more in step.get("resized", ()):
        if number not in whole and (old := edited.get(number) or heap[number]):
            items = old["items"][dropped : dropped + length]
            items += [0] * (length - len(items))  # `entries` has these
            edited[number] = {"kind": old["kind"], "type": old["type"], "items": items}
            if more:
                edited[number]["more"] = more
    for number, position, value in step.get("entries", ()):
        if number in whole:
            continue
        if number not in edited and (old := heap[number]):
            edited[number] = {**old, "items": old["items"].copy()}
        edited[number]["items"][position] = value
    return {**edited, **whole}


def printed(result: Result) -> str:
    """The standard output and the echoed answers, as they were written."""
    return "".join(text for stream, text in result["output"] if stream in ("out", "in"))


class OutputEvent(TypedDict):
    type: Literal["output"]
    chunks: list[Shown]


class News(TypedDict):
    """A trace so far. Its last step is an "end" without output, which the next news replaces."""

    first: int  # how many steps earlier news has told, which `trace` leaves out
    trace: Trace


class ProgressEvent(TypedDict):
    """Sent in the browser, so that a run that is ended from outside still has its steps."""

    type: Literal["progress"]
    position: Position
    news: NotRequired[News]


class SignalEvent(TypedDict):
    """Recording has reached a limit ("trace"), or the program has read an answer ("answered")."""

    type: Literal["trace", "answered"]


class ResultEvent(TypedDict):
    """One for each cell. After a result with `stop`, the runtime calls `os._exit`."""

    type: Literal["result"]
    result: Result
    first: NotRequired[int]  # how many steps news has told, which its trace leaves out


Event = OutputEvent | ProgressEvent | SignalEvent | ResultEvent
Emit = Callable[[Event], None]
