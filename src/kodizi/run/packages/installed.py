"""What is installed where the site is built, and whether the browser gets it too."""

import io
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from kodizi.course.settings import Course
from kodizi.run.bytecode import can_precompile
from kodizi.run.fingerprints import digest
from kodizi.run.packages.precompile import precompiled_wheel
from kodizi.run.packages.store import Store
from kodizi.run.packages.wheel import Wheel, applies
from kodizi.runtime.exercises.suite import PYTEST_KEY


def with_requirements(names: Iterable[str]) -> dict[str, metadata.Distribution | None]:
    """These distributions and all that they need in the browser."""
    found: dict[str, metadata.Distribution | None] = {}
    queue = list[str](map(canonicalize_name, names))
    for name in queue:  # grows with each one's requirements
        if name not in found:
            found[name] = None
            with suppress(metadata.PackageNotFoundError):
                distribution = found[name] = metadata.distribution(name)
                needs = filter(applies, map(Requirement, distribution.requires or []))
                queue += [canonicalize_name(need.name) for need in needs]
    return found


def unlisted_package(course: Course, module: str) -> str | None:
    """The distribution that has this module, unless the course's packages bring it."""
    listed = set()
    for text in course.packages:
        with suppress(InvalidRequirement, TypeError):  # the lock names that fault
            listed.add(Requirement(text).name)
    shipped = with_requirements(listed)
    files = (file for each in shipped.values() if each for file in each.files or [])
    if canonicalize_name(module) in shipped or any(
        f.parts[0].split(".")[0] == module for f in files
    ):
        return None
    with suppress(metadata.PackageNotFoundError):  # the general way reads every package's files
        return metadata.distribution(module).name
    return next(iter(metadata.packages_distributions().get(module, [])), None)


def pytest_archive(folder: Path, left_out: list[str]) -> Path | None:
    """The pytest that the build ran the tests with. It and its needs are pure Python."""
    needs = with_requirements(["pytest"])
    if needs["pytest"] is None:
        return None
    own = [each for name, each in sorted(needs.items()) if each and name not in left_out]
    key = "pytest" + digest(repr([(each.name, each.version) for each in own]).encode())[:18]
    store = Store(folder)
    path = store.find(key) or store.add(key, _zip(own))
    return precompiled_wheel(Wheel(path), store) if can_precompile() else path


def _zip(distributions: list[metadata.Distribution]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.writestr(ZipInfo(f"{PYTEST_KEY}.py"), "")
        for file in sorted(file for each in distributions for file in each.files or []):
            is_notice = file.name == "METADATA" or "licen" in file.as_posix().lower()
            if file.parts[0] != ".." and _is_used(file) and (file.suffix == ".py" or is_notice):
                archive.writestr(ZipInfo(file.as_posix()), file.read_binary(), ZIP_DEFLATED)
    return buffer.getvalue()


def _is_used(file: metadata.PackagePath) -> bool:
    """Pygments' lexers are most of the bytes, and pytest imports only two."""
    is_lexer = file.parts[:2] == ("pygments", "lexers")
    return not is_lexer or file.stem in ("__init__", "_mapping", "python", "diff")
