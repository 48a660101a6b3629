"""What a wheel says about itself."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from packaging.metadata import parse_email
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from kodizi.run.packages.target import MARKERS


class Wheel:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.sha256 = sha256(path.read_bytes()).hexdigest()
        with ZipFile(path) as archive:
            names = archive.namelist()
            own = next(n for n in names if n.partition(".dist-info/")[2] == "METADATA")
            metadata, _ = parse_email(archive.read(own))
        self.name: str = canonicalize_name(metadata["name"])
        self.version = metadata["version"]
        self._requirements = [Requirement(text) for text in metadata.get("requires_dist", [])]
        tops = (name.split("/")[0] for name in names if name.endswith((".py", ".so")))
        self.modules = sorted({name for top in tops if (name := top.split(".")[0]).isidentifier()})

    def requirements(self, extras: Iterable[str]) -> list[Requirement]:
        """Those that apply in the browser, without their conditions."""
        return [
            without_condition(requirement)
            for requirement in self._requirements
            if any(applies(requirement, extra) for extra in ("", *extras))
        ]


def applies(requirement: Requirement, extra: str = "") -> bool:
    return not requirement.marker or requirement.marker.evaluate({**MARKERS, "extra": extra})


def without_condition(requirement: Requirement) -> Requirement:
    plain = Requirement(str(requirement))
    plain.marker = None
    return plain


def follow(
    wanted: Iterable[Requirement], wheels: Mapping[str, Wheel]
) -> tuple[list[Wheel], list[Requirement]]:
    """The wheels that `wanted` needs in the browser, and the needs that `wheels` do not meet."""
    needed: dict[str, Wheel] = {}
    unmet, seen, queue = [], set(), list(wanted)
    for requirement in queue:  # grows with each wheel's own requirements
        if requirement in seen:
            continue
        seen.add(requirement)
        wheel = wheels.get(canonicalize_name(requirement.name))
        if wheel and requirement.specifier.contains(wheel.version, prereleases=True):
            needed[wheel.name] = wheel
            queue += wheel.requirements(requirement.extras)
        else:
            unmet.append(requirement)
    return [needed[name] for name in sorted(needed)], unmet
