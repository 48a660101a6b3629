"""Describes an exception to the person whose program raised it."""

import re
import sys
from difflib import get_close_matches
from pathlib import Path
from traceback import StackSummary, TracebackException, walk_tb

from kodizi.runtime.protocol import Error, Hint

RUNTIME_FOLDER = str(Path(__file__).parent)
MOST_TEXT = 20_000

# The first row whose class and message pattern fit gives the key in messages/errors.json.
HINTS: list[tuple[type[BaseException], str, str]] = [
    (TabError, "", "tab"),
    (IndentationError, "", "indentation"),
    (SyntaxError, "expected ':'", "syntax_colon"),
    (SyntaxError, "never closed|unmatched|does not match opening", "syntax_unclosed"),
    (SyntaxError, "unterminated", "syntax_string"),
    (SyntaxError, "invalid (non-printable )?character", "syntax_character"),
    (SyntaxError, "meant '=='", "syntax_equals"),
    (SyntaxError, "", "syntax"),
    (UnboundLocalError, "", "unbound"),
    (NameError, "", "name"),
    (ZeroDivisionError, "", "zero_division"),
    (OverflowError, "", "overflow"),
    (IndexError, "", "index"),
    (KeyError, "", "key"),
    (AttributeError, "'NoneType'", "attribute_none"),
    (AttributeError, "has no attribute", "attribute"),
    (TypeError, "unsupported operand|concatenate|not supported between|multiply", "type_operands"),
    (TypeError, "not callable", "type_call"),
    (TypeError, r"\(\) (takes|missing|got)", "type_arguments"),
    (TypeError, "", "type"),
    (ValueError, r"(to float|Fraction): '\s*-?\d+,\d+\s*'", "value_comma"),
    (ValueError, "[iI]nvalid literal|could not convert", "value_number"),
    (ValueError, "to unpack", "value_unpack"),
    (ValueError, "", "value"),
    (ImportError, "", "import"),
    (FileNotFoundError, "", "file"),
    (RecursionError, "", "recursion"),
    (MemoryError, "", "memory"),
    (AssertionError, "", "assertion"),
    (RuntimeError, "can't start new thread", "thread"),
]
# Shipping one of these to the browser would not help, since Python has no network there.
NETWORK_MODULES = {"aiohttp", "httpcore", "httpx", "requests", "urllib3", "websocket", "websockets"}
NETWORK_MODULES |= {"ftplib", "http", "imaplib", "smtplib", "socket", "ssl", "urllib"}


def describe_error(error: BaseException, filename: str) -> Error:
    report = TracebackException.from_exception(error)
    _hide_runtime_frames(report)
    lines = [frame.lineno or 0 for frame in report.stack if frame.filename == filename]
    message = str(report)
    if isinstance(error, SyntaxError) and error.filename == filename:
        lines.append(error.lineno or 0)
        message = error.msg
        report.stack = StackSummary()
    return {
        "type": type(error).__name__,
        "bases": [base.__name__ for base in type(error).__mro__[1:-1]],
        "message": message[:MOST_TEXT],
        "line": lines[-1] if lines else 0,
        "traceback": _shorten("".join(report.format())),
        "hint": _hint(error, message),
    }


def _hide_runtime_frames(report: TracebackException) -> None:
    reports = [report]
    for each in reports:  # grows with causes
        frames = [frame for frame in each.stack if not frame.filename.startswith(RUNTIME_FOLDER)]
        each.stack = StackSummary.from_list(frames)
        reports += [cause for cause in (each.__cause__, each.__context__) if cause]


def _shorten(text: str) -> str:
    half = MOST_TEXT // 2
    return text if len(text) <= MOST_TEXT else f"{text[:half]}\n…\n{text[-half:]}"


def _hint(error: BaseException, message: str) -> Hint | None:
    if sys.platform == "emscripten" and _needs_network(error):
        return {"key": "network", "values": {}}
    for cls, pattern, key in HINTS:
        if isinstance(error, cls) and re.search(pattern, message):
            name = str(getattr(error, "name", None) or getattr(error, "filename", None) or "?")
            if key == "name" and (similar := _similar_name(error, name)):
                return {"key": "name_similar", "values": {"name": name, "similar": similar}}
            return {"key": key, "values": {"name": name}}
    return None


def _needs_network(error: BaseException) -> bool:
    modules = [frame.f_globals.get("__name__") for frame, _ in walk_tb(error.__traceback__)]
    modules += [error.name] if isinstance(error, ImportError) else []
    packages = {str(module).partition(".")[0] for module in modules}
    is_missing = isinstance(error, ImportError | OSError | RuntimeError)
    return is_missing and bool(packages & NETWORK_MODULES)


def _similar_name(error: BaseException, name: str) -> str | None:
    *_, (frame, _) = walk_tb(error.__traceback__)
    known = [*frame.f_locals, *frame.f_globals, *frame.f_builtins]
    same_letters = [other for other in known if other.casefold() == name.casefold()]
    return next(iter(same_letters or get_close_matches(name, known, 1, 0.7)), None)
