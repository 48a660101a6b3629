"""`kodizi draft`."""

import os
import shutil
from contextlib import closing, suppress
from pathlib import Path
from unicodedata import normalize

import click

from kodizi.check.checker import Checker
from kodizi.cli.draft_page import draft_page, is_program
from kodizi.cli.reporting import check_with_progress, exit_with_verdict
from kodizi.course.files import read_text
from kodizi.course.privacy import Privacy
from kodizi.course.problems import Problem
from kodizi.course.settings import Course, course_from, find_config, load_course
from kodizi.document.example import answer_files


@click.command("draft")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="PAGE",
    help="The page to write.  [default: docs/FOLDER.md]",
)
@click.option("--no-parity", is_flag=True, help="Do not run the programs in Pyodide as well.")
def command(folder: Path, output: Path | None, no_parity: bool) -> None:
    """Make a page of traces from a FOLDER of programs.

    Run it inside a course. Each program gets a heading, from its docstring, its first comment or
    its name. From a FOLDER outside course_code/, the Python files and the data files that they name
    are copied there, and will be published. Nothing is overwritten.

    The programs are then checked. The exit status is 1 if one fails or has no expected output.
    """
    folder = folder.resolve()
    config_file = find_config(Path.cwd()) or find_config(folder)
    if config_file is None:
        raise click.UsageError(
            "there is no mkdocs.yml here. Go to a course, or start one with `kodizi new`."
        )
    course = load_course(config_file)
    if course.root.is_relative_to(folder):
        raise click.UsageError(f"{folder} holds the course itself. Name the folder of programs.")
    page = _new_page(course, output or course.docs_dir / f"{folder.name}.md")
    files = _own_files(folder)
    home = folder if folder.is_relative_to(course.code_dir) else course.code_dir / folder.name
    places = {path: home / path.relative_to(folder) for path in _needed(files)}
    programs = {place: path for path, place in places.items() if is_program(path)}
    if not programs:
        raise click.ClickException(f"there is no Python program in {folder}. Name another folder.")
    text = draft_page(course, folder.name, programs)

    if home != folder:
        _copy(course, places)
        click.echo(f"Copied {_count(len(places), 'file')} to {course.name_of(home)}/")
        if left := [str(path.relative_to(folder)) for path in files if path not in places]:
            click.echo(f"Left out, because no program names them: {', '.join(left)}")
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(text, "utf-8", newline="\n")
    click.echo(f"Wrote {course.name_of(page)} with {_count(len(programs), 'trace')}\n")

    with closing(Checker(config_file, parity=not no_parity)) as checker:
        code = [place for place in places.values() if place.suffix == ".py"]
        checker.start(cases := [case for place in code for case in checker.cases(place)])
        verdicts = check_with_progress(checker, cases)
    exit_with_verdict(verdicts)


def _new_page(course: Course, given: Path) -> Path:
    page = Path(os.path.abspath(given))  # noqa: PTH100 (the docs may be a link)
    page = page if course.is_page(page) else page.resolve()
    if not course.is_page(page) or page.suffix == ".ipynb":
        docs = course.name_of(course.docs_dir)
        raise click.UsageError(f"{given} would be no page. Name a .md file under {docs}/.")
    if page.exists():
        raise click.ClickException(
            f"{course.name_of(page)} already exists. Delete it, or name another page with --output."
        )
    return page


def _own_files(folder: Path) -> list[Path]:
    """What would be private in a course is not copied into one."""
    found = Privacy(course_from({}, folder)).files_in(folder)
    return [path for path, reason in found.items() if not reason]


def _needed(files: list[Path]) -> list[Path]:
    """All that is in the code folder gets published, and such a folder may also hold grades."""
    sources = []
    for path in files:
        with suppress(Problem):  # the check will say what is wrong with it
            sources.append(read_text(path, path.name) if path.suffix == ".py" else "")
    code = normalize("NFC", "\n".join(sources))
    answers = {file for path in files if path.suffix == ".py" for file in answer_files(path)}
    ways_to_name = [before + "{}" + quote for quote in "\"'" for before in (quote, "/", "\\")]
    return [
        path
        for path in files
        if path.suffix == ".py"
        or path in answers
        or any(way.format(normalize("NFC", path.name)) in code for way in ways_to_name)
    ]


def _copy(course: Course, places: dict[Path, Path]) -> None:
    for path, place in places.items():
        if place.exists() and place.read_bytes() != path.read_bytes():
            raise click.ClickException(
                f"{course.name_of(place)} already exists and differs from {path}. "
                "Rename your folder, or draft from the copy in the course."
            )
    for path, place in places.items():
        if not place.exists():
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, place)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
