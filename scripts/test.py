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
        packages = ["chromium", "chromium-headless-shell"]
        subprocess.run(["apt-get", "install", "-qq", "--yes", *packages], check=True)
    else:
        environment.run("-m", "playwright", "install", "chromium")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to pytest.")
    parser.add_argument(
        "--all",
        action="store_true",
        help="add the tests marked `tools`, which need the programs that .ci/run installs",
    )
    parser.add_argument("--no-lint", action="store_true", help="run only the tests")
    parser.add_argument("--venv", default=".venv", help="another folder, for another Python")
    options, for_pytest = parser.parse_known_args()
    environment = Environment(options.venv)
    environment.prepare("test")
    if environment.status("-c", HAS_CHROMIUM):
        install_chromium(environment)

    pytest = ["-m", "pytest", "-q", "-n", "auto", "--dist", "loadfile", *for_pytest]
    failed = []
    checks = {} if options.no_lint else CHECKS
    for name, arguments in {**checks, "pytest": pytest + ["-m", ""] * options.all}.items():
        print(f"== {name}", flush=True)
        if environment.status(*arguments):
            failed.append(name)
    if not options.all:
        print("The tests marked `tools` were left out; --all runs them.")
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
