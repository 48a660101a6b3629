"""Compares what a student would get in the browser with what the build got."""

import json
import re
import sys

from kodizi.blocks.block import Block, FenceBlock
from kodizi.blocks.cell.obstacles import SWITCHED_OFF
from kodizi.blocks.file import ProgramFile
from kodizi.course.problems import Problem
from kodizi.document.expectations import headings_in
from kodizi.document.notebook import NotebookCell
from kodizi.run.comparison import comparable, difference
from kodizi.run.notebook import MAY_FAIL
from kodizi.runtime.protocol import Error, Result, printed

BUILD = f"Python {sys.version_info.major}.{sys.version_info.minor}"
BROWSER = "Pyodide"
REMEDY = 'Make the two agree, end it with `{}`, or give its block browser="off".'
NO_NETWORK = "the browser's Python has no network; read a saved copy from the code folder"
NUMBER = re.compile(r"\d+\.\d+(?:e[-+]?\d+)?|True|False")
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
STOPS = {
    "crash": "it kills the browser's Python, which has far less room for recursion through C code "
    "such as @cache",
    "time": "it is too slow in the browser, where Python takes two to three times as long",
    "memory": "it takes too much memory in the browser",
}
# The first pattern that the code holds gives the likely cause.
CAUSES = [
    (r"\bexcept\b.*\bas\b|\btraceback\b", "error messages differ between Python versions"),
    (r"\b(time|datetime)\b", "it depends on the clock"),
    (r"\b(hash|id|maxsize|getsizeof|calcsize)\b", "the browser's Python is 32-bit"),
    (r"\b(platform|version|version_info|environ|getpid)\b", "it depends on the system"),
]


def check_parity(block: Block, built: Result, browser: Result, language: str) -> None:
    code = block.cell["code"] if block.cell["kind"] == "program" else ""
    varies = isinstance(block, FenceBlock | ProgramFile) and block.example.expects.varies
    expected, actual = _shown(block, built), _shown(block, browser)
    if _ending(built) != _ending(browser):
        cause = _cause_of_ending(browser)
    elif not varies and expected != actual:
        cause = _cause_of_output(code, expected, actual)
    else:
        return
    traceback = browser["error"]["traceback"] if browser["error"] else ""
    detail = difference(expected, actual, f"the build ({BUILD})", f"the browser ({BROWSER})")
    raise Problem(
        block.place,
        f"students would get another result in the browser. Likely cause: {cause}. "
        + REMEDY.format(headings_in(language).varies),
        f"{detail}\n{traceback}".strip(),
    )


def check_set_up(earlier: Block, built: Result, browser: Result, later: Block) -> None:
    """Nobody sees its output in the browser, but it has to end as it did in the build."""
    if _ending(built) != _ending(browser):
        raise Problem(
            earlier.place,
            f"students cannot run the block at {later.place}, because this one of its session "
            f"fails in the browser. Likely cause: {_cause_of_ending(browser)}. Make it work there, "
            'or give that block browser="off".',
            browser["error"]["traceback"] if browser["error"] else "",
        )


def check_notebook_cell(cell: NotebookCell, browser: Result) -> None:
    """A notebook declares no outputs, so it only has to run to its end."""
    if browser["stop"] or (browser["error"] and MAY_FAIL not in cell.tags):
        raise Problem(
            cell.place,
            f"cell {cell.number} fails in the browser. Likely cause: {_cause_of_ending(browser)}. "
            f"Make it work there, or tag the cell {SWITCHED_OFF}.",
            browser["error"]["traceback"] if browser["error"] else "",
        )


def needs_network(error: Error) -> bool:
    return bool(error["hint"] and error["hint"]["key"] == "network")


def _shown(block: Block, result: Result) -> list[str]:
    shown = block.shown_value(result)
    value = "" if shown is None else json.dumps(shown, indent=0, ensure_ascii=False)
    return comparable(ADDRESS.sub("", printed(result) + value))


def _ending(result: Result) -> object:
    return result["stop"], result["exit_code"], result["error"] and result["error"]["type"]


def _cause_of_ending(result: Result) -> str:
    error = result["error"]
    if result["stop"]:
        return STOPS.get(result["stop"], f"it stops there ({result['stop']})")
    if error is None:
        return "it ends in another way there"
    if needs_network(error):
        return NO_NETWORK
    if "ImportError" in (error["type"], *error["bases"]):
        return f"{error['message']} there; list its package under extra.kodizi.packages"
    if "thread" in error["message"] or "processes" in error["message"]:
        return "the browser's Python has no threads or processes"
    if error["type"] == "FileNotFoundError":
        return "the browser has only the files in the code folder"
    if error["type"] == "RecursionError":
        return STOPS["crash"].replace("kills", "overflows")
    return f"it raises {error['type']} there"


def _cause_of_output(code: str, expected: list[str], actual: list[str]) -> str:
    old, new = "\n".join(expected), "\n".join(actual)
    if sorted(old) == sorted(new):
        return "sets have another order there; print sorted(…)"
    if "sum(" in code and NUMBER.sub("", old) == NUMBER.sub("", new):
        return "sum() adds floats more exactly since Python 3.12; round, or use math.fsum"
    known = (cause for pattern, cause in CAUSES if re.search(pattern, code))
    return next(known, f"{BUILD} and the browser's Python 3.14 behave differently")
