"""Runs inside Pyodide: compiles its standard library and kodizi's runtime into four archives.

"start" is what a plain run imports. "tools" is what errors, apps, figures and graders add, and
"common" what teaching programs often add. "rest" stays source, which is smaller.
"""

import sys

sys.dont_write_bytecode = True
STDLIB = "/lib/python3.14"
START = ["kodizi.runtime.browser", "kodizi.runtime.tracing.line_matching"]
START += ["kodizi.runtime.cells.ipython", "importlib.machinery"]
ENCODINGS = ["encodings.utf_8_sig", "encodings.ascii", "encodings.latin_1"]
# What these import is of no use to a page: tests' tools, the build's tools and matplotlib.
NOT_FOLLOWED = {
    "kodizi.kit.app_testing",
    "kodizi.runtime.exercises.predictions",
    "kodizi.runtime.doctests",
    "kodizi.runtime.figures",
}
LATE = ["_ast_unparse"]  # imported on first use, by a grader that writes out a failing call
COMMON = """
    array asyncio base64 bisect calendar cmath copy csv dataclasses datetime graphlib hashlib heapq
    html inspect logging pickle pprint queue secrets shutil statistics string struct tempfile
    textwrap threading timeit unicodedata urllib.parse uuid _strptime
""".split()  # noqa: SIM905


def imported(names: list[str]) -> set[str]:
    for name in names:
        __import__(name)
    # A frozen module names a file that it was not read from.
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    files = (spec.origin for spec in specs if spec and spec.origin)
    return {file for file in files if file.startswith(STDLIB)}


def module_name(file: str) -> str:
    return file.removeprefix(f"{STDLIB}/")[:-3].removesuffix("/__init__").replace("/", ".")


def main() -> None:
    start = imported([*ENCODINGS, *START])

    from pathlib import Path  # late, like those below: what is imported decides what is where

    files = sorted(str(path) for path in Path(STDLIB).rglob("*") if path.is_file())
    own = [file for file in files if file.startswith(f"{STDLIB}/kodizi/")]
    names = {module_name(file) for file in own if file.endswith(".py")}
    tools = (imported([*sorted(names - NOT_FOLLOWED), *LATE]) | set(own)) - start
    common = imported(COMMON) - start - tools

    import json
    import py_compile
    import zipfile

    rest = set(files) - start - tools - common
    tiers = {"start": start, "tools": tools, "common": common, "rest": rest}
    modules = {}
    for tier, members in tiers.items():
        members.discard(f"{STDLIB}/_pyodide.py")
        with zipfile.ZipFile(f"/run/{tier}", "w") as archive:
            for file in sorted(members):
                name, content = file.removeprefix(f"{STDLIB}/"), Path(file).read_bytes()
                if name.endswith(".py") and tier != "rest":
                    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
                    py_compile.compile(file, "/run/pyc", doraise=True, invalidation_mode=unchecked)
                    name, content = name + "c", Path("/run/pyc").read_bytes()
                archive.writestr(zipfile.ZipInfo(name), content)
        modules[tier] = sorted(module_name(file) for file in members if file.endswith(".py"))
    Path("/run/modules").write_text(json.dumps(modules))


main()
