"""Pins the course's packages in packages.lock, and gives the wheels that it names."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement

from kodizi.course.files import read_text
from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course, place_of_setting
from kodizi.run.cache import replace
from kodizi.run.packages.download import Downloader, DownloadError
from kodizi.run.packages.store import Store
from kodizi.run.packages.target import PLATFORM
from kodizi.run.packages.wheel import Wheel, applies, without_condition

LOCK = "packages.lock"
FORMAT = 1
PIN_FIELDS = {"name": r"[a-z0-9-]+", "version": r"[\w.+!]+", "sha256": r"[0-9a-f]{64}"}


def locked_wheels(course: Course, store: Store) -> list[Wheel]:
    """Resolves only when the list has changed, and downloads only what `store` lacks."""
    wanted = _requirements(course)
    header = {"format": FORMAT, "platform": PLATFORM, "requested": sorted(map(str, wanted))}
    lock = _read(course.root / LOCK)
    with TemporaryDirectory() as scratch:
        downloader = Downloader(Path(scratch))
        if lock and all(lock.get(name) == value for name, value in header.items()):
            pins = lock["wheels"]
            _restore(pins, downloader, store)
        else:
            wheels = _resolve(course, wanted, downloader)
            _keep(wheels, store)
            pins = [{field: getattr(wheel, field) for field in PIN_FIELDS} for wheel in wheels]
            text = json.dumps({**header, "wheels": pins}, indent=2)
            replace(course.root / LOCK, f"{text}\n".encode())
    return [Wheel(path) for pin in pins if (path := store.find(_key(pin["sha256"])))]


def _requirements(course: Course) -> list[Requirement]:
    found = []
    for text in course.packages:
        try:
            requirement = Requirement(text) if isinstance(text, str) else None
        except InvalidRequirement:
            requirement = None
        if requirement is None or requirement.url:
            raise Problem(
                place_of_setting("packages", course.root),
                f"{text!r} is not a package. Write one name an item: [numpy, 'sympy==1.14.0'].",
            )
        found.append(requirement)
    return [without_condition(requirement) for requirement in found if applies(requirement)]


def _read(path: Path) -> Any:
    if not path.exists():
        return None
    try:
        lock = json.loads(read_text(path, LOCK))
        for pin in lock["wheels"]:
            if not all(re.fullmatch(form, pin[field]) for field, form in PIN_FIELDS.items()):
                raise ValueError(pin)
    except (ValueError, LookupError, TypeError) as error:
        raise Problem(
            Place(LOCK, getattr(error, "lineno", 1)),
            "this file is damaged. Restore it, or delete it to choose the versions again.",
        ) from None
    return lock


def _resolve(course: Course, wanted: list[Requirement], downloader: Downloader) -> list[Wheel]:
    try:
        return downloader.resolve(wanted) if wanted else []
    except DownloadError as error:
        raise Problem(
            place_of_setting("packages", course.root),
            "these packages could not be had for the browser. Check their names and your "
            "connection. One with compiled code needs a wheel for Pyodide; if it has none, take "
            'it off the list and mark its examples browser="off".',
            str(error),
        ) from None


def _restore(pins: list[dict[str, str]], downloader: Downloader, store: Store) -> None:
    missing = [pin for pin in pins if not store.find(_key(pin["sha256"]))]
    try:
        _keep(downloader.fetch(missing) if missing else [], store)
    except DownloadError as error:
        raise Problem(
            Place(LOCK, 1),
            "the wheels pinned here could not be downloaded. Check your connection, or delete "
            "this file to choose the versions again.",
            str(error),
        ) from None


def _keep(wheels: list[Wheel], store: Store) -> None:
    for wheel in wheels:
        store.add(_key(wheel.sha256), wheel.path.read_bytes())


def _key(sha256: str) -> str:
    return sha256[:24]
