"""A Python notebook's code cells as the cells of one session."""

import posixpath
from collections.abc import Iterator

from kodizi.blocks.cell.html import cell_frame
from kodizi.blocks.cell.obstacles import Obstacle
from kodizi.blocks.session import Membership, Step, numbered_keys
from kodizi.document.notebook import Notebook, NotebookCell
from kodizi.messages import translator
from kodizi.run.fingerprints import digest
from kodizi.run.notebook import MAY_FAIL
from kodizi.runtime.protocol import Program


def cell_keys(notebook: Notebook, name: str) -> dict[int, str]:
    """By code, as a block's without an id: many tools make a cell's id anew at each save."""
    cells = [cell for cell in notebook.code_cells if notebook.is_python and cell.shows_code]
    keys = (f"source:{digest(f'{name} {cell.source}'.encode())}" for cell in cells)
    return dict(zip((cell.number for cell in cells), numbered_keys(keys), strict=True))


def cell_program(cell: NotebookCell, name: str) -> Program:
    return {
        "kind": "program",
        "code": cell.code,
        "path": name,
        "cwd": posixpath.dirname(name) or ".",
        "answers": [],
        "trace": False,
        "notes": [],
        "is_cell": True,
        "in_session": True,
    }


def cell_frames(
    notebook: Notebook, name: str, language: str, obstacles: dict[int, Obstacle], files: str
) -> Iterator[tuple[int, tuple[str, str]]]:
    """The HTML around the outputs of each cell that shows its code, by cell number."""
    t, keys = translator("cell", language), cell_keys(notebook, name)
    before: list[Step] = []
    for cell in notebook.code_cells:
        program, may_fail = cell_program(cell, name), MAY_FAIL in cell.tags
        obstacle = obstacles.get(cell.number)
        if obstacle and cell.shows_code:
            why = f"{t(obstacle.message, what=obstacle.what)} {t('built_output')}"
            yield cell.number, cell_frame(program, key="", obstacle=why)
        elif cell.shows_code:
            membership: Membership = {
                "name": name,
                "position": cell.number,
                "mayFail": may_fail,
                "before": before,
            }
            if files:
                membership["files"] = files
            yield cell.number, cell_frame(program, key=keys[cell.number], membership=membership)
            before = []
        if obstacle and obstacle.imports:
            before.append({"cell": {**program, "code": obstacle.imports}, "mayFail": False})
        elif not (obstacle or cell.shows_code):
            before.append({"cell": program, "mayFail": may_fail})
