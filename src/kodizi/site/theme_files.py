"""Where kodizi's own scripts and styles are."""

from pathlib import Path

from kodizi.run.installation import PACKAGE

THEME = PACKAGE / "theme"
ASSETS = "assets/kodizi"
ON_DEMAND = "mermaid-*.js"  # too large for a site that does not use it
LEFT_OUT = (ON_DEMAND, "headless-*")  # the latter are for Deno


def asset(pattern: str) -> Path:
    return next((THEME / ASSETS).glob(pattern))
