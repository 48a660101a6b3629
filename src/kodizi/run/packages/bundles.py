"""Describes a course's packages as web/src/python/python.ts loads them: on first import."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from kodizi.course.settings import Course
from kodizi.run.bytecode import can_precompile
from kodizi.run.packages.target import PYTHON
from kodizi.runtime.exercises.suite import PYTEST_KEY

SITE_PACKAGES = f"/lib/python{PYTHON}/site-packages"


def wheel_folder(course: Course) -> Path:
    return course.cache_dir / "packages"


def package_bundles(
    course: Course, address_of: Callable[[Path], str], with_pytest: bool = True
) -> dict[str, Any]:
    """Raises Problem. Only an exercise's tests fetch pytest, unless the course lists it."""
    bundles = _listed_bundles(course, address_of)
    if with_pytest and "package-pytest" not in bundles:
        from kodizi.run.packages.installed import pytest_archive, with_requirements

        names = (f"package-{name}" for name in with_requirements(["pytest"]))
        shared = [name for name in names if name in bundles]
        left_out = [name.removeprefix("package-") for name in shared]
        if path := pytest_archive(wheel_folder(course), left_out):
            archives = [archive for name in shared for archive in bundles[name]["archives"]]
            archives.append(_archive(path, address_of))
            bundles["pytest"] = {"modules": [PYTEST_KEY], "archives": archives}
    return bundles


def _archive(path: Path, address_of: Callable[[Path], str]) -> dict[str, Any]:
    return {"url": address_of(path), "size": path.stat().st_size, "into": SITE_PACKAGES}


def _listed_bundles(course: Course, address_of: Callable[[Path], str]) -> dict[str, Any]:
    """A bundle for each wheel, with all that it requires."""
    if not course.packages:
        return {}
    # Most courses list none, and need not wait for these imports.
    from packaging.requirements import Requirement

    from kodizi.run.packages.lock import locked_wheels
    from kodizi.run.packages.precompile import precompiled_wheel
    from kodizi.run.packages.store import Store
    from kodizi.run.packages.wheel import follow

    store = Store(wheel_folder(course))
    wheels = {wheel.name: wheel for wheel in locked_wheels(course, store)}
    archives = {}
    for name, wheel in wheels.items():
        path = precompiled_wheel(wheel, store) if can_precompile() else wheel.path
        archives[name] = _archive(path, address_of)
    return {
        f"package-{name}": {
            "modules": wheel.modules,
            "archives": [archives[each.name] for each in follow([Requirement(name)], wheels)[0]],
        }
        for name, wheel in wheels.items()
    }
