"""`kodizi grade`."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from kodizi.course.settings import find_config, load_course
from kodizi.hosts.mkdocs.outline import Outline
from kodizi.marking.deno import StartError
from kodizi.marking.grading import Outcome, grade_homework
from kodizi.marking.rows import Row
from kodizi.site.build import PageSource


@click.command("grade")
@click.argument("page", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("hand_ins", type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="grades",
    show_default=True,
    metavar="DIR",
    help="The folder for grades.csv, report.html and the feedback pages.",
)
@click.option("--reveal", is_flag=True, help="Show secret tests and solutions in the feedback.")
def command(page: Path, hand_ins: Path, output: Path, reveal: bool) -> None:
    """Mark the hand-ins of a homework PAGE.

    HAND_INS is a folder, a zip or a mailbox. Marks that you enter in grades.csv are kept when you
    run this again.
    """
    page = Path(os.path.abspath(page))  # noqa: PTH100 (a linked folder belongs to its course)
    config_file = find_config(page.parent)
    if not config_file:
        raise click.UsageError(f"{page.name} is in no course: there is no mkdocs.yml above it.")
    page = config_file.parent.resolve() / page.relative_to(config_file.parent)
    course = load_course(config_file)
    for folder in (course.docs_dir, course.code_dir):
        for path in (output, hand_ins):
            if path.resolve().is_relative_to(folder.resolve()):
                raise click.UsageError(
                    f"{path} is inside {folder.name}/, so the site would publish it. Move it out."
                )
    if output.resolve() == hand_ins.resolve():
        raise click.UsageError("-o names the folder of the hand-ins. Give the marks their own.")
    with closing(Outline(config_file)) as outline:
        name, builds = course.name_of(page), [edition.build for edition in outline.editions]
        build = next((each for each in builds if name in each.pages), builds[0])
        if name not in build.pages:  # it was taken off the site after the deadline
            build.read([PageSource(page, is_draft=True)])
        try:
            outcome = grade_homework(build, name, hand_ins, output, reveal, _track)
        except StartError:
            raise click.ClickException(
                "Pyodide did not start under Deno, so nothing was marked. `kodizi check` tells why."
            ) from None
    _tell(outcome, hand_ins, output)


def _track(rows: Iterator[Row], count: int) -> Iterable[Row]:
    console = Console()
    return track(rows, "Marking", count, console=console, disable=not console.is_terminal)


def _tell(outcome: Outcome, hand_ins: Path, output: Path) -> None:
    for note in outcome.notes:
        click.echo(f"{note.subject}: {note.text('en')}")
    if not outcome.rows:
        raise click.ClickException(f"{hand_ins} holds no hand-in of this homework.")
    marked = [row for row in outcome.rows if row.marks]
    waiting = sum(row.points(name) is None for row in marked for name in row.automatic)
    click.echo(f"Hand-ins marked: {len(marked)}. Programs run: {outcome.runs}.")
    if waiting:
        click.echo(f"Answers to mark by hand: {waiting}. The report lists them.")
    click.echo(
        f"Wrote {output / 'grades.csv'}, {output / 'report.html'} and {output / 'feedback'}."
    )
