"""Programs for the tests of pictures: the manual's gallery, and others in many styles."""

import re
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
STYLES = {
    path.stem: path.read_text("utf-8")
    for path in sorted((REPOSITORY / "tests/runtime/pictures" / "programs").glob("*.py"))
}
GALLERY = dict(
    re.findall(
        r'id="([\w-]+)"\n(.*?)```',
        (REPOSITORY / "docs" / "manual" / "gallery.md").read_text("utf-8"),
        re.DOTALL,
    )
)
