"""A notebook's page beside JupyterLite, and a page of cells beside a page of listings."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.bench import Bench
from benchmarks.browser import in_page, new_profile, serving
from benchmarks.course import OURS, Course
from benchmarks.jupyterlite import build_jupyterlite
from benchmarks.table import Row

# The built page has the other platform's name, so only a run in the browser shows "emscripten".
CODES = [
    "import sys\nnotlar = [55, 70, 85]\nprint(sys.platform, sum(notlar))",
    "print(sys.platform, max(notlar))",
]
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
RUN_OURS = """
const cell = await until(() => document.querySelectorAll("kodizi-cell")[index]);
(await until(() => cell.workbench)).actions.buttons.run.click();
await until(() => cell.querySelector('[data-part="output"]').textContent.includes("emscripten"));
const shown = performance.now() / 1000;
await until(() => !cell.workbench.actions.buttons.run.hidden);
return shown;
"""
RUN_PEER = """
const panel = await until(() => window.jupyterapp?.shell.currentWidget);
await until(() => panel.sessionContext?.session?.kernel);
const cell = await until(() => panel.content.widgets[index]);
cell.model.clearExecution();
panel.content.activeCellIndex = index;
jupyterapp.commands.execute("notebook:run-cell");
await until(() => cell.outputArea.node.textContent.includes("emscripten"));
return performance.now() / 1000;
"""
OPENED = """
await until(() => document.readyState === "complete");
await until(() => document.querySelectorAll(".kz-cell-tools [data-part=saved]").length === cells);
await painted();
return performance.now() / 1000;
"""
MANY = 100


def _notebook() -> str:
    empty = {"cell_type": "code", "execution_count": None, "outputs": (), "metadata": {"tags": ()}}
    cells = [{**empty, "source": code} for code in CODES]
    version = {"nbformat": 4, "nbformat_minor": 4}
    return json.dumps({"cells": cells, "metadata": {"kernelspec": KERNEL}, **version})


def _visit(url: str, script: str) -> dict[str, float]:
    found: dict[str, float] = {}
    with new_profile() as browser:
        for visit in ("first", "later"):
            page = browser.new_page()
            page.goto(url, wait_until="commit")
            found[visit] = in_page(page, script, index=0)
            page.wait_for_timeout(2000)  # a student reads on, and the browser writes its caches
            pressed = page.evaluate("performance.now() / 1000")
            found["next"] = in_page(page, script, index=1) - pressed
            page.close()
    return found


def notebook(bench: Bench) -> Iterator[Row]:
    files = {"mkdocs.yml": OURS, "docs/index.md": "# Ders", "docs/notlar.ipynb": _notebook()}
    course = Course(bench.folder, files)
    course.build()
    lite = build_jupyterlite(course.root / "docs", Path(mkdtemp(dir=bench.folder)))
    with serving(course.site) as one, serving(lite) as other:
        sides = (
            partial(_visit, f"{one.url}notlar/", RUN_OURS),
            partial(_visit, f"{other.url}notebooks/index.html?path=notlar.ipynb", RUN_PEER),
        )
        ours, peer = (
            {name: [visit[name] for visit in visits] for name in visits[0]}
            for visits in bench.in_turns(3, *sides)
        )
    name = "A notebook's first output, {} visit (peer: JupyterLite)"
    yield Row(name.format("first"), ours["first"], peer["first"], ratio_at_most=0.33)
    yield Row(name.format("later"), ours["later"], peer["later"], ratio_at_most=0.2)
    yield Row("Its next cell (peer: JupyterLite)", ours["next"], peer["next"])


def many(bench: Bench) -> Iterator[Row]:
    def page_of(options: str) -> str:
        code = "toplam = 0\nfor sayi in range({0}):\n    toplam += sayi\nprint({0}, toplam)"
        fences = (f"Adım {n}.\n\n```python{options}\n{code.format(n)}\n```" for n in range(MANY))
        return "\n\n".join(["# Sayfa", *fences])

    pages = {
        "docs/index.md": page_of(""),
        "docs/cells.md": page_of(' exec="on" edit="on" session="s"'),
    }
    course = Course(bench.folder, {"mkdocs.yml": OURS, **pages})
    course.build()
    with serving(course.site) as server, new_profile() as browser:

        def opening(path: str, cells: int) -> float:
            with browser.new_page() as page:
                page.goto(server.url + path, wait_until="commit")
                return float(in_page(page, OPENED, cells=cells))

        sides = partial(opening, "cells/", MANY), partial(opening, "", 0)
        for side in sides:
            side()  # neither pays for the browser's start
        cells, listings = bench.in_turns(7, *sides)
    yield Row(
        f"Opening a page of {MANY} cells (peer: listings)", cells, listings, ratio_at_most=1.5
    )
