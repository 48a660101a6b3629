"""Runs the linters, the type checkers and the tests. Needs nothing but Python."""

import argparse
import os
import shutil
import subprocess
import sys

from environment import Environment

CHECKS = {
    "ruff": ["-m", "ruff", "check", "."],
    "ruff format": ["-m", "ruff", "format", "--check", "."],
    "mypy": ["-m", "mypy"],
    "import-linter": ["-c", "import importlinter.cli as cli; cli.lint_imports_command()"],
    "Biome and the TypeScript checker": ["scripts/assets.py", "--check"],
}
HAS_CHROMIUM = "from kodizi.run.chromium import find_chromium; exit(not find_chromium())"


def install_chromium(environment: Environment) -> None:
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qq", "--yes", "chromium"], check=True)
    else:
        environment.run("-m", "playwright", "install", "chromium")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to pytest.")
    parser.add_argument(
        "--all",
        action="store_true",
        help="add the tests marked `tools`, which need the programs that .ci/run installs",
    )
    options, for_pytest = parser.parse_known_args()
    environment = Environment()
    environment.prepare("test")
    if environment.status("-c", HAS_CHROMIUM):
        install_chromium(environment)

    pytest = ["-m", "pytest", "-q", "-n", "auto", "--dist", "loadfile", *for_pytest]
    failed = []
    for name, arguments in {**CHECKS, "pytest": pytest + ["-m", ""] * options.all}.items():
        print(f"== {name}", flush=True)
        if environment.status(*arguments):
            failed.append(name)
    if not options.all:
        print("The tests marked `tools` were left out; --all runs them.")
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
