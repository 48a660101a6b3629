"""Divides what a `steps="on"` block prints into steps."""

from kodizi.runtime.formatting import format_value

SEPARATOR = "<!--kodizi-step-->"


def step(*parts: object) -> None:
    """Starts a step and prints its parts: Markdown text, tables, figures or other elements."""
    print(f"\n{SEPARATOR}\n")
    for part in parts:
        if part is not None:
            print(format_value(part), end="\n\n")
