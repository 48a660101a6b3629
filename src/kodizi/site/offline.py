"""What a finished site needs so that readers can save it: web/src/offline/ reads both files."""

import json
import re
from pathlib import Path

from kodizi.course.files import visible_files
from kodizi.run.fingerprints import digest
from kodizi.site.build import PUBLISHED
from kodizi.site.theme_files import ASSETS, asset

WORKER, LIST = "kodizi-offline.js", "kodizi-offline.json"
# No page asks for these, and some hosts refuse to serve the last few.
UNUSED = re.compile(
    rf"assets/.*\.map|{ASSETS}/offline-worker-.*|{re.escape(LIST)}"
    r"|sitemap\.xml\.gz|404\.html|CNAME|_headers|_redirects|web\.config"
)
HASHED = re.compile(rf"({ASSETS}/.*-|{PUBLISHED}/)\w{{8,}}\.[\w.]+")


def prepare_offline(site_dir: Path, known: dict[str, str] | None = None) -> None:
    """The worker goes to the site's root, because it may serve only what lies below it.

    `known` has the SHA-256 of files that need not be read, by their paths.
    """
    if not site_dir.is_dir():
        return
    files = []
    for path in visible_files(site_dir):
        name = path.relative_to(site_dir).as_posix()
        if path.is_file() and name != WORKER and not UNUSED.fullmatch(name):
            # Most of the bytes are assets and data, whose names already change with them.
            content = (known or {}).get(str(path)) or digest(
                name.encode() if HASHED.fullmatch(name) else path.read_bytes()
            )
            files.append((name, path.stat().st_size, content[:16]))
    listing = {"version": digest(json.dumps(files).encode())[:16], "files": files}
    (site_dir / LIST).write_text(json.dumps(listing), encoding="utf-8")
    (site_dir / WORKER).write_bytes(asset("offline-worker-*.js").read_bytes())
