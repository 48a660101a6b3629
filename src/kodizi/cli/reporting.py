"""How the commands show a check: a progress bar, then each failure and a count."""

from collections.abc import Sequence
from typing import NoReturn

from rich.console import Console
from rich.progress import track
from rich.text import Text

from kodizi.check.checker import Case, Checker
from kodizi.course.problems import Problem

WEAK_TESTS = (
    "Advice: some tests may be weak. Add a test for each change that makes the answer wrong."
)
STYLES = {r"\A\S+": "bold", r"(?m)^    -.*": "red", r"(?m)^    \+.*": "green"}


def check_with_progress(checker: Checker, cases: list[Case]) -> list[list[Problem]]:
    """The problems of each example, and of each page that has some."""
    console = _console()
    shown = track(
        cases, "Checking", console=console, transient=True, disable=not console.is_terminal
    )
    verdicts = [(case, checker.check(case)) for case in shown]
    return [problems for case, problems in verdicts if problems or case.block]


def exit_with_verdict(verdicts: list[list[Problem]], advice: Sequence[str] = ()) -> NoReturn:
    console = _console()
    if advice:
        console.print(WEAK_TESTS, style="yellow")
        console.print("\n".join(advice) + "\n")
    for message in dict.fromkeys(str(problem) for problems in verdicts for problem in problems):
        text = Text(message + "\n")
        for pattern, style in STYLES.items():
            text.highlight_regex(pattern, style)
        console.print(text)
    failed = sum(map(bool, verdicts))
    summary = f"{len(verdicts) - failed} passed, {failed} failed"
    console.print(summary, style="bold red" if failed else "bold green")
    raise SystemExit(bool(failed))


def _console() -> Console:
    return Console(highlight=False, soft_wrap=True, markup=False, emoji=False)
