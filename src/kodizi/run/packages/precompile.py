"""Compiles a wheel with pyodide-build, which must run on Pyodide's own Python version."""

import io
import os
import shutil
import subprocess
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from kodizi.run.packages.store import Store
from kodizi.run.packages.wheel import Wheel


def precompiled_wheel(wheel: Wheel, store: Store) -> Path:
    key = f"bytecode{wheel.sha256[:24]}"
    return store.find(key) or store.add(key, _compile_wheel(wheel))


def _compile_wheel(wheel: Wheel) -> bytes:
    with TemporaryDirectory() as scratch:
        copy = shutil.copyfile(wheel.path, Path(scratch, "wheel.zip"))
        # With this variable, bytecode holds its source's hash and not the time.
        environment = {**os.environ, "SOURCE_DATE_EPOCH": "315532800", "PYTHONOPTIMIZE": ""}
        command = [sys.executable, "-P", "-m", "pyodide_cli", "py-compile", "--no-keep", str(copy)]
        compiler = subprocess.run(command, env=environment, capture_output=True, text=True)
        if compiler.returncode:
            # Some wheels hold a template or an old script that is not valid Python.
            cause = compiler.stderr.strip().rpartition("\n")[2]
            warnings.warn(f"{wheel.name} is shipped as source: {cause}", stacklevel=1)
            return wheel.path.read_bytes()
        buffer = io.BytesIO()
        with ZipFile(copy) as compiled, ZipFile(buffer, "w") as undated:
            for name in compiled.namelist():
                undated.writestr(ZipInfo(name), compiled.read(name), ZIP_DEFLATED)
        return buffer.getvalue()
