"""Compiles the course's modules for the browser, when the build runs on the same Python version."""

import py_compile
import sys
import warnings
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from kodizi.course.problems import Problem
from kodizi.document.example import read_example
from kodizi.run.packages.target import PYTHON

TAG = f"cpython-{PYTHON.replace('.', '')}"


def can_precompile() -> bool:
    return sys.implementation.cache_tag == TAG


def module_bytecode(path: Path, name: str) -> dict[str, bytes]:
    """The files to lay beside `path`, published as `name`. The source stays, for tracebacks."""
    if not (can_precompile() and path.suffix == ".py" and _is_module(path, name)):
        return {}
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        target = Path(scratch, "module.pyc")
        checked = py_compile.PycInvalidationMode.CHECKED_HASH
        if not py_compile.compile(str(path), str(target), f"/{name}", False, 0, checked, quiet=2):
            return {}
        source = PurePosixPath(name)
        return {f"{source.parent}/__pycache__/{source.stem}.{TAG}.pyc": target.read_bytes()}


def _is_module(path: Path, name: str) -> bool:
    try:
        return read_example(path, name).is_module
    except Problem:  # the checks report it
        return False
