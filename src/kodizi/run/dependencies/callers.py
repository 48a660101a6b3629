"""Tells on whose behalf something is done: the program's, or a library's own."""

import sys
from collections.abc import Container, Iterator
from types import FrameType

from kodizi.run.installation import INSTALLED

# Their compiled parts leave the opening of files to Python, and importing them keeps no date.
WELL_KNOWN = {
    *("numpy", "scipy", "pandas", "sklearn", "statsmodels", "numexpr", "bottleneck", "gmpy2"),
    *("matplotlib", "contourpy", "kiwisolver", "fontTools", "PIL", "threadpoolctl", "joblib"),
    *("markupsafe", "yaml", "regex", "charset_normalizer", "pydantic_core", "rpds", "tomli"),
    *("IPython", "wcwidth", "colorama", "rich", "click", "dateutil", "hypothesis"),
}


def callers() -> Iterator[FrameType]:
    """From the innermost outwards, without the listeners."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_globals.get("__package__") != __package__:
            yield frame
        frame = frame.f_back


def library_callers() -> Iterator[FrameType]:
    """Those below the innermost frame of the course's own code."""
    for frame in callers():
        if not is_installed(frame) or module_of(frame) == "kodizi.runtime.execute":
            return
        yield frame


def is_installed(frame: FrameType) -> bool:
    filename = frame.f_code.co_filename
    return filename in INSTALLED or filename.startswith("<frozen ")


def module_of(frame: FrameType | None) -> str:
    return str(frame.f_globals.get("__name__")) if frame else ""


def package_of(frame: FrameType) -> str:
    return module_of(frame).partition(".")[0]


def is_housekeeping(packages: Container[str]) -> bool:
    """Whether one of `packages` is at work, or a standard or well-known one is being imported."""
    for frame in library_callers():
        package = package_of(frame)
        is_known = package in WELL_KNOWN or package in sys.stdlib_module_names
        if package in packages or (is_known and frame.f_code.co_name == "<module>"):
            return True
    return False
