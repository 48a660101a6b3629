"""Describes a course's packages as web/src/python/python.ts loads them: on first import."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from kodizi.course.settings import Course
from kodizi.run.bytecode import can_precompile
from kodizi.run.packages.target import PYTHON

SITE_PACKAGES = f"/lib/python{PYTHON}/site-packages"


def wheel_folder(course: Course) -> Path:
    return course.cache_dir / "packages"


def package_bundles(course: Course, address_of: Callable[[Path], str]) -> dict[str, Any]:
    """A bundle for each wheel, with all that it requires. Raises Problem."""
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
        size = path.stat().st_size
        archives[name] = {"url": address_of(path), "size": size, "into": SITE_PACKAGES}
    return {
        f"package-{name}": {
            "modules": wheel.modules,
            "archives": [archives[each.name] for each in follow([Requirement(name)], wheels)[0]],
        }
        for name, wheel in wheels.items()
    }
