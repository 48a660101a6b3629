"""Chapter 11's lab as a course of its own, which builds far sooner than the whole site."""

from pathlib import Path

from support.folder import HOSTED_CONFIG

ROOT = Path(__file__).parents[2]
LAB = "bolum11/laboratuvar/"
QUIET_LINKS = "validation: {links: {not_found: ignore, anchors: ignore}}\n"


def lab_course(config=HOSTED_CONFIG):
    paths = [ROOT / "docs/bolum11/laboratuvar.ipynb", ROOT / "course_code/bolum11/veri.py"]
    paths += [p for name in ("adalet", "bolusum") for p in ROOT.glob(f"course_code/{name}/*.py")]
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    return {**files, "mkdocs.yml": config + QUIET_LINKS}
