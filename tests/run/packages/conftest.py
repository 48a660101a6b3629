"""A package index and a Pyodide distribution of the test's own, with tiny wheels."""

import json
import zipfile
from hashlib import sha256

import pytest

from kodizi.run.packages.target import PLATFORM


class Sources:
    def __init__(self, root):
        self.index, self.distribution = root / "index", root / "pyodide"
        self.index.mkdir()
        self.distribution.mkdir()
        self.listed = {}
        self.write_lock()

    def publish(
        self, name, version="1.0", requires=(), code="", parts=(), tag="py3-none-any", to=None
    ):
        path = (to or self.index) / f"{name}-{version}-{tag}.whl"
        about = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"]
        about += [f"Requires-Dist: {requirement}" for requirement in requires]
        with zipfile.ZipFile(path, "w") as wheel:
            wheel.writestr(f"{name}/__init__.py", code)
            for part in parts:
                wheel.writestr(f"{name}/{part}.py", "")
            wheel.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(about))
            wheel.writestr(f"{name}-{version}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}")
        return path

    def distribute(self, name, **details):
        path = self.publish(name, tag=f"cp314-cp314-{PLATFORM}", to=self.distribution, **details)
        self.listed[name] = {
            "file_name": path.name,
            "sha256": sha256(path.read_bytes()).hexdigest(),
        }
        self.write_lock()

    def write_lock(self):
        (self.distribution / "pyodide-lock.json").write_text(json.dumps({"packages": self.listed}))


@pytest.fixture
def pyodide_sources(tmp_path, start_server, monkeypatch):
    """Stands in for Pyodide's distribution only: pip's own index is still used."""
    sources = Sources(tmp_path)
    sources.server = start_server(sources.distribution)
    monkeypatch.setenv("KODIZI_PYODIDE_URL", sources.server.url)
    return sources


@pytest.fixture
def sources(pyodide_sources, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", pyodide_sources.index.as_uri())
    return pyodide_sources
