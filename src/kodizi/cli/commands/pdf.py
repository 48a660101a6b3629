"""`kodizi pdf`."""

import logging
import os
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from rich.console import Console

from kodizi.course.files import write_whole
from kodizi.course.problems import did_you_mean
from kodizi.course.settings import Course, find_config, load_course
from kodizi.course.shell import command_line

LIBRARIES = ("playwright", "pypdf")


@click.command("pdf")
@click.argument("chapter", required=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.  [default: CHAPTER.pdf]",
)
@click.option(
    "--solutions",
    type=click.Choice(["end", "none"], case_sensitive=False),
    default="end",
    show_default=True,
    help="Put the exercises' hints and solutions at the end, or leave them out.",
)
def command(chapter: str | None, output: Path | None, solutions: str) -> None:
    """Print a chapter as a handout with a table of contents.

    CHAPTER is a folder or a page in docs/. Without one, the whole course is printed.
    """
    config_file = find_config(Path.cwd())
    if not config_file:
        raise click.ClickException("there is no mkdocs.yml here or above. Run this in a course.")
    course = load_course(config_file)
    source = _source_of(chapter, course)
    is_chosen = output is not None
    output = output or Path(f"{source.stem if chapter else course.root.name}.pdf")
    if output.suffix.lower() != ".pdf":
        raise click.ClickException(f"{output} is not a PDF's name. End it in .pdf.")
    if not output.parent.is_dir():
        raise click.ClickException(f"there is no folder {output.parent}. Make it first.")
    if not all(map(find_spec, LIBRARIES)):
        raise click.ClickException(
            "printing needs kodizi's `pdf` extra. Run `pip install playwright pypdf`."
        )
    if not is_chosen:
        _require_own(output, chapter)
    logging.basicConfig(level=logging.WARNING, format="%(message)s")  # MkDocs reports by logging
    pdf = _handout(config_file, course, source, solutions=solutions == "end")
    if not is_chosen:
        _require_own(output, chapter)  # printing takes a while
    write_whole(output, pdf)
    click.echo(f"Wrote {output}")


def _require_own(output: Path, chapter: str | None) -> None:
    from kodizi.cli.handout.signature import is_signed

    if output.exists() and not is_signed(output.read_bytes()):
        command = command_line("kodizi", "pdf", *filter(None, [chapter]), "-o", str(output))
        raise click.ClickException(
            f"{output} exists, and is not a handout as kodizi left it. "
            f"Name another file with -o or, to replace this one, run `{command}`."
        )


def _source_of(chapter: str | None, course: Course) -> Path:
    """The chapter's folder or page: as typed, or below docs/."""
    if not chapter:
        return course.docs_dir
    for path in (course.docs_dir / chapter, course.docs_dir / f"{chapter}.md", Path(chapter)):
        path = Path(os.path.abspath(path))  # noqa: PTH100 (a chapter may be a link)
        for each, docs_dir in (
            (path, course.docs_dir),
            (path.resolve(), course.docs_dir.resolve()),
        ):
            if each.exists() and each.is_relative_to(docs_dir):
                return course.docs_dir / each.relative_to(docs_dir)
    folders = {page.parent.relative_to(course.docs_dir).as_posix() for page in course.page_files()}
    advice = did_you_mean(chapter, sorted(folders - {"."})) if folders - {"."} else ""
    docs = course.name_of(course.docs_dir)
    raise click.ClickException(f"there is no chapter '{chapter}' in {docs}/. {advice}")


def _handout(config_file: Path, course: Course, source: Path, *, solutions: bool) -> bytes:
    from kodizi.cli.handout.document import Document
    from kodizi.cli.handout.links import appendices
    from kodizi.cli.handout.printing import open_browser, print_pdf
    from kodizi.cli.handout.signature import signed
    from kodizi.cli.handout.site import build_site, title_of

    with TemporaryDirectory() as folder, Console(stderr=True).status("Building") as status:
        site = build_site(config_file, Path(folder), course.language)
        pages = [p for p in site.pages if (course.docs_dir / p.source).is_relative_to(source)]
        if not pages:
            raise click.ClickException(
                f"{course.name_of(source)} has no page to print. "
                "A page must be in the navigation, without `handout: false`."
            )
        title = site.name if source == course.docs_dir else title_of(pages)
        status.update("Printing")
        html = Document(
            site, pages + appendices(pages, site.pages), title, solutions=solutions
        ).html()
        with open_browser() as browser:
            pdf, missing = print_pdf(browser, html, site.folder)
    for address in dict.fromkeys(missing):
        click.echo(f"Left out {address}: only the site's own files are loaded.", err=True)
    return signed(pdf)
