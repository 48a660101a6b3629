"""Builds the site into site/, or serves it with live reload. Needs nothing but Python."""

import argparse

from environment import Environment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true", help="serve on this machine, and rebuild")
    options = parser.parse_args()
    environment = Environment()
    environment.prepare("build")
    environment.run("-m", "mkdocs", *(["serve"] if options.serve else ["build", "--strict"]))


if __name__ == "__main__":
    main()
