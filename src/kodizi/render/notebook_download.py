"""The copy of a notebook that readers download. It carries the course's files that it needs."""

import io
import json
import re
import zipfile
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from textwrap import dedent, indent

from kodizi.course.settings import Course
from kodizi.document.notebook import Json, Notebook
from kodizi.messages import translator
from kodizi.run.installation import PACKAGE
from kodizi.run.jobs import job_settings
from kodizi.run.notebook import Executed

ADMONITION = re.compile(r'^(?:!!!|\?\?\?\+?) +([\w-]+)(?: +"(.*)")? *\n((?:(?: {4}.*)?\n)*)', re.M)
LINK = re.compile(r"(?<=\]\()[^)\s]+(?=\))")
SETUP = """\
# {comment}
import base64, io, os, sys, tempfile, zipfile

_course = tempfile.mkdtemp()
_files = "{archive}"
zipfile.ZipFile(io.BytesIO(base64.b64decode(_files))).extractall(_course)
sys.path[:0] = [os.path.join(_course, folder) for folder in {folders!r}]"""
ENTER_FOLDER = "\nos.makedirs(sys.path[0], exist_ok=True)\nos.chdir(sys.path[0])"
# Jupyter has none of the site's styles, and some editors show each output in a frame of its own.
SET_UP_KIT = """

from kodizi.kit.figure import Figure as _Figure
from kodizi.kit.html import Html as _Html
from kodizi.runtime.formatting import SiteLocale as _SiteLocale

_SiteLocale({language!r}, {decimal!r}, {percent!r}).__enter__()
with open(os.path.join(_course, "kit", "style.css"), encoding="utf-8") as _file:
    _frame = "<style>" + _file.read() + '</style><div class="md-typeset" style="{paper}">'
_Html._repr_html_ = _Figure._repr_html_ = lambda drawn: _frame + str(drawn) + "</div>\""""
PAPER = "background: #fff; color: #000; --kz-text-size: 1em"


def downloadable(
    notebook: Notebook,
    executed: Executed,
    carried: list[Path],
    course: Course,
    folder: str,
    url_of: Callable[[str], str],
) -> bytes:
    """`url_of` gives the published address of what a link in the notebook names."""
    cells: list[Json] = []
    if setup := _setup_code(executed, carried, course, folder):
        metadata = {"jupyter": {"source_hidden": True}, "cellView": "form"}
        cells.append(_code_cell(setup, [], metadata))
    for cell in notebook.cells:
        metadata = cell.saved.get("metadata", {})
        if cell.kind == "code":
            outputs = [] if notebook.is_python else executed.outputs[cell.number]
            cells.append(_code_cell(cell.source, outputs, metadata))
        else:
            text = LINK.sub(lambda link: url_of(link[0]), cell.source)
            source = ADMONITION.sub(_as_quotation, text + "\n").rstrip("\n")
            cells.append({**cell.saved, "metadata": metadata, "source": source})
    cells = [{**cell, "id": f"cell-{index}"} for index, cell in enumerate(cells)]
    data = {"cells": cells, "metadata": notebook.metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(data, ensure_ascii=False, indent=1).encode()


def _code_cell(source: str, outputs: list[Json], metadata: Json) -> Json:
    cell = {"cell_type": "code", "execution_count": None, "metadata": metadata}
    return {**cell, "source": source, "outputs": outputs}


def _as_quotation(admonition: re.Match[str]) -> str:
    """Jupyter would show an admonition's text as code."""
    text = f"**{admonition[2] or admonition[1].capitalize()}**\n\n{dedent(admonition[3]).strip()}\n"
    return indent(text, "> ", lambda _: True) + "\n"


def _setup_code(executed: Executed, carried: list[Path], course: Course, folder: str) -> str:
    files = {course.name_of(path): path for path in carried}
    has_data = any(path.suffix != ".py" for path in files.values())
    if executed.uses_kit:
        parts = ("__init__.py", "kit/**/*.*", "runtime/*.py", "messages/*.*")
        paths = (path for part in parts for path in PACKAGE.glob(part) if path.suffix != ".pyc")
        files |= {f"kit/{path.relative_to(PACKAGE.parent).as_posix()}": path for path in paths}
        files["kit/style.css"] = next(PACKAGE.glob("theme/assets/kodizi/kodizi-*.css"))
    if not files:
        return ""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, path in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    code = SETUP.format(
        comment=translator("notebook", course.language)("setup"),
        archive=b64encode(buffer.getvalue()).decode(),
        folders=[folder, course.name_of(course.code_dir), "kit"],
    )
    code += ENTER_FOLDER if has_data else ""
    kit = SET_UP_KIT.format(paper=PAPER, **job_settings(course))
    return code + kit if executed.uses_kit else code
