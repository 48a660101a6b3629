"""Measures kodizi beside its peers. Needs nothing but Python; see docs/manual/speed.md."""

import os
import sys
from pathlib import Path

from environment import ROOT, Environment


def main() -> None:
    environment = Environment()
    if Path(sys.prefix).resolve() != environment.folder.resolve():
        environment.prepare("test")
    os.environ["PYTHONPATH"] = os.pathsep.join(str(ROOT / name) for name in ("scripts", "tests"))
    # Otherwise both sides would be timed compiling their imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    environment.run("-m", "benchmarks", *sys.argv[1:])


if __name__ == "__main__":
    main()
