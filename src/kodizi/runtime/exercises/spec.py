"""The plain values that describe an exercise's code, and what running it gives. All are JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from traceback import walk_tb
from types import CodeType
from typing import Any, Literal, NotRequired, TypedDict

from kodizi.runtime.errors import describe_error
from kodizi.runtime.exercises.suite import Suite
from kodizi.runtime.protocol import Program, Result

Kind = Literal["number", "choice", "output", "trace", "parsons", "code", "open"]


class Item(TypedDict):
    """One `@` part. Its position among the parts names its text."""

    word: str
    argument: str
    line: int  # in the page
    code: str
    lines: list[int]  # the page's line for each line of `code`
    input: list[str]  # the lines that it declares for the program to read


class Spec(TypedDict):
    kind: Kind
    items: list[Item]
    values: dict[str, int]  # each inline value, and its line
    tolerance: str
    select: str
    dealt: bool
    folder: NotRequired[str]  # where its code runs: the code folder, relative to the course
    homework: NotRequired[bool]
    program: NotRequired[Program]  # whose output or variables are predicted


class Target(TypedDict):
    """An answer that the author foresaw: a range of numbers or a text."""

    right: bool
    remark: int | None  # the part that comments on it
    low: NotRequired[float]
    high: NotRequired[float]
    text: NotRequired[str]


class Field(TypedDict):
    """A place to type an answer. Its first target is the author's own answer."""

    targets: list[Target]
    pause: NotRequired[int]  # the step of a trace at which it is asked
    step: NotRequired[int]  # and the one that answers it


class Deal(TypedDict):
    """All that changes when an exercise gets fresh numbers."""

    # The text of each inline value; also "@key", and "@answer N" and "@tolerance N" for field N.
    # "@parts" tells whether the remarks of a saved deal still name the same parts.
    values: dict[str, str]
    fields: list[Field]
    right: list[bool]  # for each choice


class Prepared(TypedDict):
    deal: Deal
    suite: NotRequired[Suite]
    open_suite: NotRequired[Suite]  # what a homework page may publish
    cases: NotRequired[list[Any]]  # what its open tests ask
    run: NotRequired[Result]
    variants: NotRequired[list[Deal]]  # of dealt homework


class Fault(Exception):
    """An author's mistake: its line in the page, the cause and remedy, and any detail."""

    def __init__(self, line: int, message: str, detail: str = "") -> None:
        super().__init__(line, message, detail)


class Clash(Fault):
    """A fault that other random numbers may not have."""


def items_of(spec: Spec, *words: str) -> list[tuple[int, Item]]:
    return [(number, item) for number, item in enumerate(spec["items"]) if item["word"] in words]


@lru_cache
def compiled(source: str, filename: str, mode: str) -> CodeType:
    """The same code runs for each deal."""
    code: CodeType = compile(source, filename, mode, dont_inherit=True)
    return code


def evaluate(expression: str, line: int, names: dict[str, Any]) -> Any:
    with blamed_on(expression, line):
        return eval(compiled(expression.lstrip(" \t"), "<string>", "eval"), names)


@contextmanager
def blamed_on(expression: str, line: int) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise Fault(
            line,
            f"`{expression}` raised {type(error).__name__}: {error}. It is Python, and sees the "
            "names of @setup or, without one, of the nearest block above that has a `session`.",
        ) from None


@contextmanager
def running(item: Item) -> Iterator[str]:
    """Gives a file name for the item's code, and turns what that code raises into a Fault."""
    filename = f"<@{item['word']}>"
    try:
        yield filename
    except Fault:
        raise
    except (Exception, SystemExit) as error:
        described = describe_error(error, filename)
        is_deep = list(walk_tb(error.__traceback__))[-1][0].f_code.co_filename != filename
        raise Fault(
            line_of(item, described["line"]),
            f"@{item['word']} raised {described['type']}: {described['message']}. Fix its code.",
            described["traceback"] if is_deep and not isinstance(error, SyntaxError) else "",
        ) from None


def line_of(item: Item, code_line: int) -> int:
    return item["lines"][code_line - 1] if 0 < code_line <= len(item["lines"]) else item["line"]
