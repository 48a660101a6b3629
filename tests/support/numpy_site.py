"""A site with a numpy notebook. .ci/webkit builds it first, while pip still has a network."""

import os
import sys
from pathlib import Path

from support.cells import notebook
from support.folder import HOSTED_CONFIG, Folder
from support.server import SiteServer

NOTEBOOK = notebook(
    "import sys\nimport numpy as np\n\na = np.arange(6).reshape(2, 3)",
    "print(sys.platform)\n(a @ a.T).trace()",
)


def build_numpy_site(root):
    config = HOSTED_CONFIG + "extra: {kodizi: {packages: [numpy], limits: {seconds: 60}}}\n"
    files = {"mkdocs.yml": config, "docs/dizi.ipynb": NOTEBOOK}
    folder = Folder(root).write({**files, "pyodide/pyodide-lock.json": '{"packages": {}}'})
    distribution = SiteServer(root / "pyodide")  # an empty one, so numpy comes from pip's index
    try:
        variables = os.environ | {"KODIZI_PYODIDE_URL": distribution.url}
        built = folder.command("mkdocs", "build", "--strict", env=variables)
    finally:
        distribution.stop()
    assert built.returncode == 0, built.stdout
    return root / "site"


if __name__ == "__main__":
    build_numpy_site(Path(sys.argv[1]))
