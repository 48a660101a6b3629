"""How the commands show a check: a progress bar, then each failure and a count."""

from rich.console import Console
from rich.progress import track
from rich.text import Text

from kodizi.check.checker import Case, Checker
from kodizi.course.problems import Problem

STYLES = {r"\A\S+": "bold", r"(?m)^    -.*": "red", r"(?m)^    \+.*": "green"}


def check_with_progress(checker: Checker, cases: list[Case]) -> list[Problem]:
    console, failures = _console(), []
    quiet = not console.is_terminal
    for case in track(cases, "Checking", console=console, transient=True, disable=quiet):
        try:
            checker.check(case)
        except Problem as problem:
            failures.append(problem)
    return failures


def print_verdict(failures: list[Problem], total: int) -> None:
    console = _console()
    for message in dict.fromkeys(map(str, failures)):
        text = Text(message + "\n")
        for pattern, style in STYLES.items():
            text.highlight_regex(pattern, style)
        console.print(text)
    summary = f"{total - len(failures)} passed, {len(failures)} failed"
    console.print(summary, style="bold red" if failures else "bold green")


def _console() -> Console:
    return Console(highlight=False, soft_wrap=True, markup=False, emoji=False)
