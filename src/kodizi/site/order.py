"""The order of a course's pages, which is that of its menu."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath


def by_number(name: str) -> list[str | int]:
    """`bolum2` comes before `bolum10`."""
    return [int(part) if odd % 2 else part for odd, part in enumerate(re.split(r"(\d+)", name))]


def place_in_menu(path: str) -> list[tuple[int, list[str | int]]]:
    """Without `nav`: in each folder its index, then its other pages, then its folders."""
    *folders, _ = PurePosixPath(path).parts
    stem = PurePosixPath(path).stem
    is_index = stem.partition(".")[0] in ("index", "README")
    return [*((2, by_number(folder)) for folder in folders), (1 - is_index, by_number(stem))]


def listed_in(nav: object) -> Iterator[str]:
    """Every text in a `nav` setting, in order."""
    if isinstance(nav, str):
        yield nav.removeprefix("./")
    elif isinstance(nav, dict | list):
        for entry in nav.values() if isinstance(nav, dict) else nav:
            yield from listed_in(entry)
