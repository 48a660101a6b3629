"""Where Python, the installed packages and kodizi are on this machine."""

import os
import site
import sys
import sysconfig
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
STANDARD_LIBRARY = [sysconfig.get_path("stdlib"), str(Path(os.__file__).parent)]
# On Windows, `site` also lists the environment's own folder, and a course may lie in that.
PACKAGE_FOLDERS = [
    folder
    for folder in (*site.getsitepackages(), site.getusersitepackages())
    if folder.endswith("-packages")
]

if sys.platform == "darwin":
    from unicodedata import normalize

    def _plain(path: str | Path) -> str:
        """There, neither case nor the way that an accented letter is composed makes a new name."""
        return normalize("NFD", str(path)).lower()

else:
    _plain = os.path.normcase


class Folders:
    """Tells quickly, and without asking the disk, whether an absolute path is in one of them."""

    def __init__(self, *folders: str | Path) -> None:
        self._prefixes = tuple(_plain(folder).rstrip(os.sep) + os.sep for folder in folders)

    def __contains__(self, path: str) -> bool:
        return (_plain(path) + os.sep).startswith(self._prefixes)


PACKAGES = Folders(*PACKAGE_FOLDERS)
INSTALLED = Folders(*STANDARD_LIBRARY, *PACKAGE_FOLDERS, PACKAGE)
