"""Runs inside Pyodide: compiles its standard library and kodizi's runtime into three archives.

"start" is what the runtime imports. "common" is what teaching programs often add. "rest" stays
source, which is smaller.
"""

import sys

sys.dont_write_bytecode = True
STDLIB = "/lib/python3.14"
NOT_AT_START = {"doctests", "figures"}  # one is for the build, and the other needs matplotlib
COMMON = """
    array asyncio base64 bisect calendar cmath copy csv dataclasses datetime graphlib hashlib heapq
    html inspect logging pickle pprint queue secrets shutil statistics string struct tempfile
    textwrap threading timeit unicodedata urllib.parse uuid _strptime
""".split()  # noqa: SIM905


def imported(names: list[str]) -> set[str]:
    for name in names:
        __import__(name)
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {file for file in files if file.startswith(STDLIB)}


def main() -> None:
    import os  # late, like the imports below: what is imported decides what is in an archive

    own = [
        f"kodizi.{part}.{name[:-3]}"
        for part in ("runtime", "kit")
        for name in sorted(os.listdir(f"{STDLIB}/kodizi/{part}"))  # noqa: PTH208
        if name.endswith(".py") and name[:-3] not in {"__init__", *NOT_AT_START}
    ]
    start = imported(["encodings.utf_8_sig", "encodings.ascii", "encodings.latin_1", *own])
    common = imported(COMMON) - start

    import json
    import py_compile
    import zipfile
    from pathlib import Path

    files = sorted(str(path) for path in Path(STDLIB).rglob("*") if path.is_file())
    start |= {file for file in files if "/kodizi/" in file}
    tiers = {"start": start, "common": common, "rest": set(files) - start - common}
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
        paths = (file.removeprefix(f"{STDLIB}/") for file in members if file.endswith(".py"))
        modules[tier] = sorted(p[:-3].removesuffix("/__init__").replace("/", ".") for p in paths)
    Path("/run/modules").write_text(json.dumps(modules))


main()
