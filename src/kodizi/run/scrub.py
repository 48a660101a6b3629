"""Takes what belongs to the building machine out of a run's results."""

import json
import re
import sys
import sysconfig
from pathlib import Path

from kodizi.run.fingerprints import PACKAGE, package_folders

ADDRESS = re.compile(r"(?<= at 0x)[0-9a-fA-F]{8,16}\b")
MACHINE_PATHS = {
    sysconfig.get_path("stdlib"): "/lib/python",
    **dict.fromkeys(package_folders(), "/lib/python/site-packages"),
    str(PACKAGE.parent): "/lib/python/site-packages",
    sys.executable: "python",
    **{path: "/home" for path in (str(Path.home()), sys.prefix) if len(Path(path).parts) > 2},
}


def scrub(results_json: str, paths: dict[str, str], job_json: str) -> str:
    """Paths become those of the browser, and memory addresses are numbered as they appear.

    What the code itself spells out is the author's text, and stays.
    """
    replacements = {
        json.dumps(spelling)[1:-1]: replacement
        for path, replacement in (MACHINE_PATHS | paths).items()
        for spelling in (path, repr(path)[1:-1], Path(path).as_posix())
    }
    for path in sorted(replacements, key=len, reverse=True):
        if path in results_json and path not in job_json and len(path) > 1:
            results_json = _replace_path(results_json, path, replacements[path])
    numbers: dict[str, str] = {}

    def renumber(match: re.Match[str]) -> str:
        if match[0] in job_json:
            return match[0]
        return numbers.setdefault(match[0], f"{0x7F0000001000 + 0x30 * len(numbers):x}")

    return ADDRESS.sub(renumber, results_json) if " at 0x" in results_json else results_json


def _replace_path(text: str, path: str, replacement: str) -> str:
    pattern = rf"(?:(?<![\w.])|(?<=\\[nt])){re.escape(path)}(?![\w-])(/)?"
    return re.sub(pattern, lambda match: (replacement + (match[1] or "")) or "/", text)
