"""A large file of the docs is carried over from the last site, unless anything has changed."""

import json
import os
import time
from hashlib import sha256

from support.runs import SETTLE_SECONDS

NAMES = ("same", "edited", "damaged", "stamped", "private", "deleted")
SIZE = 100_000
# As a plugin may, it changes a file in the site.
STAMP = """
def on_post_build(config):
    with open(config.site_dir + "/veri/stamped.csv", "r+b") as file:
        first = file.read(1)[0]
        file.seek(0)
        file.write(bytes([first + 1]))
"""


def test_only_what_is_unchanged_in_both_places_is_carried_over(folder):
    docs, site = folder.root / "docs/veri", folder.root / "site/veri"
    folder.write({f"docs/veri/{name}.csv": b"a" * SIZE for name in NAMES})
    folder.write({"stamp.py": STAMP}).configure("hooks: [stamp.py]")
    time.sleep(SETTLE_SECONDS)
    folder.html()
    first_copy = (site / "same.csv").stat()
    times = (docs / "edited.csv").stat()
    (docs / "edited.csv").write_bytes(b"e" * SIZE)
    os.utime(docs / "edited.csv", ns=(times.st_atime_ns, times.st_mtime_ns))
    (site / "damaged.csv").write_bytes(b"d" * SIZE)
    (docs / "deleted.csv").unlink()
    folder.write({".gitignore": "private.csv"}).html()

    assert (site / "same.csv").stat().st_mtime_ns == first_copy.st_mtime_ns
    expected = {
        "veri/same.csv": b"a" * SIZE,
        "veri/edited.csv": b"e" * SIZE,
        "veri/damaged.csv": b"a" * SIZE,
        "veri/stamped.csv": b"b" + b"a" * (SIZE - 1),
    }
    assert {f"veri/{path.name}": path.read_bytes() for path in site.iterdir()} == expected
    assert not list(site.parent.glob(".*"))
    listed = json.loads(folder.read("site/kodizi-offline.json"))["files"]
    assert {name: content for name, _, content in listed if name in expected} == {
        name: sha256(data).hexdigest()[:16] for name, data in expected.items()
    }


def test_a_failed_build_leaves_nothing_of_the_last_site(folder):
    folder.write({"docs/veri.csv": b"a" * SIZE}).html()
    folder.page('```python exec="on"\n1 / 0\n```')
    assert folder.command("mkdocs", "build").returncode
    assert not list((folder.root / "site").glob(".*"))
