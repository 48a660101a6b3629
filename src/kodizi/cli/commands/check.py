"""`kodizi check`."""

from dataclasses import replace
from pathlib import Path

import click

from kodizi.check.checker import Case, Checker
from kodizi.check.update import update_outputs
from kodizi.cli.reporting import check_with_progress, print_verdict
from kodizi.course.files import visible_files
from kodizi.course.problems import Problem
from kodizi.course.settings import PAGE_SUFFIXES, Course, course_from, find_config, load_course


@click.command("check")
@click.argument(
    "paths", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[PATH]..."
)
@click.option("--update", is_flag=True, help="Rewrite expected outputs that differ or are missing.")
@click.option("--no-parity", is_flag=True, help="Do not run the examples in Pyodide as well.")
def command(paths: tuple[Path, ...], update: bool, no_parity: bool) -> None:
    """Check examples against their expected outputs.

    A PATH is a .py file, a .md file or a folder of them. Without one, the whole course is checked.
    The exit status is 1 if any example fails.
    """
    failures: list[Problem] = []
    total = 0
    for course, files in _files_by_course(paths):
        if update:
            checker = Checker(course, parity=False)
            try:
                for name in update_outputs(checker, _started_cases(checker, files)):
                    click.echo(f"Updated {name}")
            finally:
                checker.close()
        checker = Checker(course, parity=not no_parity)
        try:
            cases = _started_cases(checker, files)
            total += len(cases)
            failures += check_with_progress(checker, cases)
        finally:
            checker.close()
    if not total:
        raise click.ClickException(
            "there are no examples here. Name .py or .md files that have some."
        )
    print_verdict(failures, total)
    raise SystemExit(bool(failures))


def _started_cases(checker: Checker, files: list[Path]) -> list[Case]:
    cases = [case for path in files for case in checker.cases(path)]
    checker.start(cases)
    return cases


def _files_by_course(paths: tuple[Path, ...]) -> list[tuple[Course, list[Path]]]:
    courses: dict[Path, tuple[Course, list[Path]]] = {}
    for given in paths or [Path()]:
        path = given.resolve()
        folder = path if path.is_dir() else path.parent
        config_file = find_config(folder)
        if not (paths or config_file):
            raise click.UsageError("there is no mkdocs.yml here. Go to a course, or name a PATH.")
        home = config_file or folder
        if home not in courses:
            courses[home] = (load_course(config_file) if config_file else _loose_course(folder), [])
        course, files = courses[home]
        if config_file and (path == course.root or not paths):
            files += [*visible_files(course.code_dir), *course.pages()]
        elif path.is_dir():
            files += visible_files(path)
        elif _is_checked(path):
            files.append(path)
        else:
            raise click.UsageError(f"{given} is neither a .py nor a .md file.")
    return [(c, list(dict.fromkeys(filter(_is_checked, files)))) for c, files in courses.values()]


def _is_checked(path: Path) -> bool:
    return path.suffix.lower() == ".py" or path.suffix.lower() in PAGE_SUFFIXES


def _loose_course(folder: Path) -> Course:
    """For files that belong to no course: their folder stands in for the code folder."""
    course = course_from({"theme": "kodizi"}, folder)
    return course if course.code_dir.is_dir() else replace(course, code_dir=folder)
