"""`kodizi files`."""

from contextlib import closing
from pathlib import Path

import click
from rich.filesize import decimal

from kodizi.course.settings import find_config, load_course
from kodizi.hosts.mkdocs.outline import Outline
from kodizi.site.build import describe_files


@click.command("files")
def command() -> None:
    """List the code and data files that the site publishes, and those that it leaves out."""
    config_file = find_config(Path.cwd())
    if not config_file:
        raise click.ClickException("there is no mkdocs.yml here or above. Run this in a course.")
    course = load_course(config_file)
    with closing(Outline(config_file)) as outline:
        sites = [edition.build.publishing for edition in outline.editions]
        code = sites[0].own_files(course.code_dir)
        others = [path for path in sites[0].own_files(course.docs_dir) if not course.is_page(path)]
        reasons = {
            path: min((site.reason(path) for site in sites), key=len) for path in code + others
        }
        pages = {name for edition in outline.editions for name in edition.page_files}
    for path in course.page_files():
        if course.name_of(path) not in pages:
            reasons[path] = sites[0].privacy.reason(path) or "a draft, or excluded"
    for title, paths in (("Code and data", code), ("Beside the pages", others)):
        published = [path for path in paths if not reasons[path]]
        click.echo(f"{title}: {describe_files(published)}")
        for path in published:
            click.echo(f"{decimal(path.stat().st_size):>11}  {course.name_of(path)}")
    if left_out := sorted(path for path in reasons if reasons[path]):
        click.echo("Left out:")
        for path in left_out:
            click.echo(f"  {course.name_of(path)}{'/' * path.is_dir()}: {reasons[path]}")
