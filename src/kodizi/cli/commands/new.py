"""`kodizi new`."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

import click

from kodizi.cli.titles import title_from_name
from kodizi.course.files import visible_files
from kodizi.course.settings import CONFIG_NAMES
from kodizi.course.shell import command_line

TEMPLATES = Path(__file__).parents[2] / "templates"
FILLED_IN = ("mkdocs.yml", "requirements.txt")
# The spaces make pip refuse the line. A bare `kodizi` would fetch whoever holds that name on PyPI.
NO_ADDRESS = {"tr": "BURAYA ADRESİ YAZIN", "en": "WRITE THE ADDRESS HERE"}


@click.command("new")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option(
    "--language",
    type=click.Choice(["tr", "en"], case_sensitive=False),
    default="tr",
    show_default=True,
    help="The language of the sample chapter and of the site's buttons.",
)
@click.option("--name", help="The site's name.  [default: from DIR]")
def command(folder: Path, language: str, name: str | None) -> None:
    """Start a course in DIR.

    It has a sample chapter with a trace, a reveal, an app and an exercise, and a workflow that
    checks it and publishes it on GitHub Pages. A file that is already there is kept as it is.
    """
    for config in CONFIG_NAMES:
        if (folder / config).exists():
            raise click.ClickException(f"{folder / config} already exists. Name another folder.")
    installed = distribution("kodizi")
    address = git_address(installed.read_text("direct_url.json"))
    name = name or title_from_name(folder.resolve().name, language)
    values = {
        "name": json.dumps(name, ensure_ascii=False),  # JSON's strings are YAML's too
        "language": language,
        "version": installed.version,
        "address": address or NO_ADDRESS[language],
    }
    for path, text in _files(language, values).items():
        target = folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() or target.is_symlink():
            click.secho(f"  kept     {path} (it was there already)", fg="yellow")
        else:
            target.write_text(text, "utf-8", newline="\n")
            click.echo(f"  created  {path}")
    click.secho("\nThe course is ready. To see it:\n", bold=True)
    if folder.resolve() != Path.cwd():
        click.echo(f"  {command_line('cd', folder)}")
    click.echo("  mkdocs serve")
    if not address:
        click.echo(
            "\nBefore you publish, write kodizi's address in requirements.txt, which says how.\n"
            "This copy did not come from a git URL that another machine could reach."
        )


def git_address(direct_url: str | None) -> str | None:
    """Where pip took kodizi from, if that is a git server, without any user name or token."""
    origin = json.loads(direct_url or "{}")
    url, version = urlsplit(origin.get("url", "")), origin.get("vcs_info", {})
    if version.get("vcs") != "git" or url.scheme == "file" or not url.hostname:
        return None
    user = "git@" if url.scheme == "ssh" else ""
    server = f"{url.scheme}://{user}{url.netloc.rpartition('@')[2]}"
    inside = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    return f"git+{server}{url.path}@{version['commit_id']}{inside}"


def _files(language: str, values: dict[str, str]) -> dict[str, str]:
    files = {}
    for top in (TEMPLATES / language, TEMPLATES / "common"):
        for path in visible_files(top):
            # Under its real name, a .gitignore would act on kodizi's own repository and wheel.
            name = re.sub(r"^dot-", ".", path.relative_to(top).as_posix())
            text = path.read_text("utf-8")
            files[name] = Template(text).substitute(values) if name in FILLED_IN else text
    return files
