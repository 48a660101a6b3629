"""`kodizi check`."""

import os
from contextlib import closing
from pathlib import Path

import click

from kodizi.check.checker import Case, Checker
from kodizi.check.update import update_outputs
from kodizi.check.weak_tests import weak_tests
from kodizi.cli.reporting import check_with_progress, exit_with_verdict
from kodizi.course.files import visible_files
from kodizi.course.problems import Problem
from kodizi.course.settings import PAGE_SUFFIXES, find_config


@click.command("check")
@click.argument(
    "paths", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[PATH]..."
)
@click.option("--update", is_flag=True, help="Rewrite expected outputs that differ or are missing.")
@click.option("--no-parity", is_flag=True, help="Do not run the examples in Pyodide as well.")
def command(paths: tuple[Path, ...], update: bool, no_parity: bool) -> None:
    """Check examples against their expected outputs.

    A PATH is a .py file, a page or a folder of them. Without one, the whole course is checked, but
    for what it does not publish. The exit status is 1 if any example or page fails.

    Small changes to an exercise's answer that its tests let pass are listed as advice.
    """
    verdicts: list[list[Problem]] = []
    advice: list[str] = []
    is_empty = True
    for home, named in _paths_by_home(paths).items():
        if update:
            with closing(Checker(home, parity=False)) as checker:
                for message in update_outputs(checker, _cases(checker, home, named)):
                    click.echo(message)
        with closing(Checker(home, parity=not no_parity)) as checker:
            checker.start(cases := _cases(checker, home, named))
            is_empty = is_empty and not cases
            verdicts += check_with_progress(checker, cases)
            advice += weak_tests(cases)
    if is_empty:
        raise click.ClickException(
            "there are no examples here. Name .py or .md files that have some."
        )
    exit_with_verdict(verdicts, advice)


def _paths_by_home(paths: tuple[Path, ...]) -> dict[Path, list[Path]]:
    """A home is a course's mkdocs.yml, or else the folder of the files."""
    homes: dict[Path, list[Path]] = {}
    for given in paths or [Path()]:
        path = Path(os.path.abspath(given))  # noqa: PTH100 (a linked folder belongs to its course)
        if not (path.is_dir() or _is_checked(path)):
            raise click.UsageError(f"{given} is neither a .py file nor a page.")
        folder = path if path.is_dir() else path.parent
        config_file = find_config(folder)
        if not (paths or config_file):
            raise click.UsageError("there is no mkdocs.yml here. Go to a course, or name a PATH.")
        top = config_file.parent if config_file else folder
        home = top.resolve() / (config_file.name if config_file else "")
        homes.setdefault(home, []).append(top.resolve() / (path.relative_to(top) if paths else ""))
    return homes


def _cases(checker: Checker, home: Path, named: list[Path]) -> list[Case]:
    course, files = checker.course, list[Path]()
    for path in named:
        inside = [] if home.is_dir() else [file for file in checker.files if path in file.parents]
        if not path.is_dir():
            files.append(path)
        else:
            is_course = path == course.root and not home.is_dir()
            files += inside if inside or is_course else filter(_is_checked, visible_files(path))
    return [case for file in dict.fromkeys(files) for case in checker.cases(file)]


def _is_checked(path: Path) -> bool:
    return path.suffix.lower() in (".py", *PAGE_SUFFIXES)
