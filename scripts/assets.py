"""Builds the web assets into the theme. Packaging does the same; run this after editing web/.

--check   lint, type-check and test web/ instead, and hold it to the oldest supported browsers
--fix     let Biome rewrite the files in web/ first, then check
"""

import argparse
import os
import subprocess
import sys
from importlib.metadata import distribution, files
from pathlib import Path

WEB = Path(__file__).resolve().parent.parent / "web"


def deno(*arguments: str) -> None:
    # The system's certificates as well as Deno's own, for networks that inspect TLS.
    environment = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1", **os.environ}
    # From the package's record: its find_deno_bin() cannot see into pip's build environment.
    program = next(file for file in files("deno") or [] if file.name in ("deno", "deno.exe"))
    subprocess.run([str(program.locate()), *arguments], cwd=WEB, env=environment, check=True)


def build() -> None:
    deno("install", "--quiet", "--frozen")
    os.environ["KODIZI_TZDATA"] = str(distribution("tzdata").locate_file(""))
    # Left to end by itself, Deno can wait for ever after the last file is written.
    deno("eval", "--quiet", "await import('./build/main.ts'); Deno.exit()")


def check(fix: bool) -> None:
    deno("install", "--quiet", "--frozen")
    biome = ["npm:@biomejs/biome", "check", "--error-on-warnings", *(["--write"] if fix else [])]
    deno("run", "--quiet", "--allow-all", *biome)
    deno("check", "--quiet", "src", "build", "tests")
    deno("run", "--quiet", "--allow-all", "build/compatibility/main.ts")
    deno("test", "--quiet", "--allow-all", "--no-check", "tests")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--fix", action="store_true")
    options = parser.parse_args()
    try:
        if options.check or options.fix:
            check(options.fix)
        else:
            build()
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)


if __name__ == "__main__":
    main()
