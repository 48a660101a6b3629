"""The `kodizi` command. Each module of `commands` defines one subcommand, named `command`."""

import io
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from kodizi.cli import commands
from kodizi.course.problems import Problem


class Commands(click.Group):
    """Imports a subcommand only when it is needed, so that each one starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            raise click.ClickException(str(problem)) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"cannot use {error.filename}: {error.strerror}.") from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kodizi")
def main() -> None:
    """Course sites with examples that students step through, edit and run.

    Start one with `kodizi new DIR`, preview it with `mkdocs serve`, build it with `mkdocs build`.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # a pipe on Windows cannot take every letter
