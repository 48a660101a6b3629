"""Takes what belongs to the building machine out of a run's results, and nothing else."""

import json
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from kodizi.run.installation import PACKAGE, PACKAGE_FOLDERS, STANDARD_LIBRARY

ADDRESS = re.compile(r"(object)? at 0x([0-9a-fA-F]{6,16})\b([>;,]|&gt;)?")
HEXADECIMAL = re.compile(r"(?<=\b0x)[0-9a-fA-F]{6,16}\b")
NEAR, FAR = 2**25, 2**31

HOME = str(Path.home())
# With what the browser calls them.
MACHINE_PATHS = {
    **{path: "/home" for path in (HOME, sys.prefix) if len(Path(path).parts) > 2},
    **({sys.base_prefix: "/home"} if Path(sys.base_prefix).is_relative_to(HOME) else {}),
    **dict.fromkeys(STANDARD_LIBRARY, "/lib/python"),
    **dict.fromkeys([*PACKAGE_FOLDERS, str(PACKAGE.parent)], "/lib/python/site-packages"),
    sys.executable: "python",
}
START = r"(?:(?<![\w.~-])|(?<=\\[nt])|(?<=\dm))"  # also after an escape or a colour
REST = r"""(?:/[^\s"'<>:,\\]*)?"""
# A name with spaces is taken in if another name follows it.
REST_ON_WINDOWS = r"""(?:\\+(?:[^\\/\s"'<>|:*?]+(?: [^\\/\s"'<>|:*?]+)*(?=\\))?[^\\\s"'<>|:*?]*)*"""


def sample_addresses() -> list[int]:
    """In a run's process: where small objects, large ones and Python's own are."""
    return [id(object()), id(bytes(2000)), id(object)]


def may_need_scrubbing(text: bytes, paths: dict[str, str]) -> bool:
    """Tells from JSON, without parsing it."""
    if b" at 0x" in text:
        return True
    if b"/" not in text and os.sep.encode() not in text:  # as in most traces, and quick to see
        return False
    spelt = {in_json for path in MACHINE_PATHS | paths for _, in_json in _spellings(path)}
    text = text.lower()
    return any(part.encode() in text for part in spelt)


def scrub_addresses(results: Any, samples: list[int], has_children: bool) -> Any:
    """Numbers them as they appear. Only what lies in the run's own memory is an address."""
    text = json.dumps(results)
    if " at 0x" not in text:
        return results
    numbers: dict[int, int] = {}
    for is_default, digits, is_closed in ADDRESS.findall(text):
        address = int(digits, 16)
        is_long = len(digits) > 8  # few objects lie lower, and many a lesson's numbers do
        reach = (0, NEAR, FAR)[is_long + bool(is_closed)]
        is_own = any(abs(address - sample) < reach for sample in samples)
        is_a_childs = has_children and is_default and is_closed and is_long
        if address % 8 == 0 and (is_own or is_a_childs):
            numbers.setdefault(address, 0x7F0000001000 + 0x30 * len(numbers))

    def renumber(match: re.Match[str]) -> str:
        number = numbers.get(int(match[0], 16))
        return f"{number:x}" if number else match[0]

    return _in_each_text(results, lambda text: HEXADECIMAL.sub(renumber, text))


def scrub_paths(results: Any, paths: dict[str, str], code: str, asked_for_home: bool) -> Any:
    """Paths become those of the browser. What the code itself spells out is the author's text."""
    replacements = MACHINE_PATHS | paths
    text = json.dumps(results).lower()
    spellings = {
        os.path.normcase(spelling): path
        for path in replacements
        for spelling, in_json in _spellings(path)
        if in_json in text and spelling not in code
    }
    if not spellings:
        return results

    def replace(match: re.Match[str]) -> str:
        path, rest = spellings[os.path.normcase(match[1])], match[2]
        # A lesson on paths may well make up one in a folder that is called like the author's.
        if path == HOME and not (asked_for_home or os.access(match[0], os.F_OK)):
            return match[0]
        return (replacements[path] + re.sub(r"\\+", "/", rest)) or "/"

    pattern = _pattern(sorted(spellings, key=len, reverse=True))
    return _in_each_text(results, lambda text: pattern.sub(replace, text))


@cache
def _spellings(path: str) -> list[tuple[str, str]]:
    """Each also as it would be in JSON, in lower case."""
    forward = Path(path).as_posix()
    forms = {path, repr(path)[1:-1], json.dumps(path)[1:-1], forward, quote(forward, "/:")}
    return [(form, json.dumps(form)[1:-1].lower()) for form in forms if Path(path).name]


def _pattern(spellings: list[str]) -> re.Pattern[str]:
    either, rest, flags = "|".join(map(re.escape, spellings)), REST, re.NOFLAG
    if sys.platform == "win32":
        either, rest, flags = either.replace(r"\\", r"[\\/]"), REST + REST_ON_WINDOWS, re.IGNORECASE
    return re.compile(rf"{START}({either})(?![\w-]|\.\w)({rest})", flags)


def _in_each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list):
        return [_in_each_text(item, change) for item in value]
    if isinstance(value, dict):
        return {change(key): _in_each_text(item, change) for key, item in value.items()}
    return value
