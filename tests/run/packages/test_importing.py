"""Packages in students' runs and in the parity check, figures, and precompiled code."""

import sys
import zipfile
from contextlib import chdir

from click.testing import CliRunner
from playwright.sync_api import expect

from browser.trace_pages import TraceView, fence
from kodizi.cli.main import main

NUMPY = "import numpy as np\nprint(np.linalg.solve([[2, 0], [0, 4]], [1, 1]).tolist())"
NETWORKX = "import networkx as nx\nprint(nx.shortest_path(nx.cycle_graph(5), 0, 3))"
PLOT = """
import matplotlib.pyplot as plt
print("önce")
plt.plot([0, 1], [1, 0])
plt.show()
plt.show()
print("sonra")
"""


def listing(folder, packages):
    return folder.configure(f"extra: {{kodizi: {{packages: [{packages}]}}}}")


def check(folder):
    with chdir(folder.root):
        return CliRunner().invoke(main, ["check"], catch_exceptions=False)


def test_a_package_is_fetched_only_by_the_run_that_imports_it(
    folder, pyodide_sources, start_server, page
):
    listing(folder, "numpy, networkx").page(fence("print('yalın')")).html()
    server = start_server(folder.root / "site")
    page.goto(server.url)
    trace = TraceView(page)
    for code, output, wheels in [
        ("print('yalın')", "yalın", 0),
        (NUMPY, "[0.5, 0.25]", 1),
        (NETWORKX, "[0, 4, 3]", 2),
    ]:
        trace.run(code)
        expect(trace.part("output")).to_have_text(output)
        assert len({path for path, _ in server.requests if path.endswith(".whl.zip")}) == wheels


def test_a_package_that_only_pyodide_distributes_is_served_from_the_site(
    folder, sources, serve, page
):
    sources.publish("pure", code="answer = 21")
    sources.distribute("native", requires=["pure"], code="import pure\nanswer = 2 * pure.answer")
    listing(folder, "native").page(fence("print(1)")).html()
    sources.server.stop()
    page.goto(serve(folder.root / "site"))
    trace = TraceView(page)
    trace.run("import native\nprint(native.answer)")
    expect(trace.part("output")).to_have_text("42")


def test_an_unlisted_import_fails_the_check_until_it_is_listed(folder, pyodide_sources):
    checked = check(folder.page(fence(NUMPY)))
    assert checked.exit_code == 1
    assert "extra.kodizi.packages" in checked.output
    checked = check(listing(folder, "numpy"))
    assert checked.exit_code == 0, checked.output


def test_loading_a_package_is_not_the_programs_time(folder, sources, serve, page):
    parts = [f"part{number}" for number in range(12)]
    code = f"import time\nfor part in {parts}:\n    time.sleep(0.5); __import__('slow.' + part)"
    sources.publish("slow", code=code, parts=parts)
    folder.configure("extra: {kodizi: {packages: [slow], limits: {seconds: 4}}}")
    folder.page(fence("print(1)")).html()
    page.goto(serve(folder.root / "site"))
    trace = TraceView(page)
    trace.run("import slow\nprint('yüklendi')\nwhile True: pass")
    expect(trace.part("error")).to_contain_text("süre sınırını")
    expect(trace.part("output")).to_have_text("yüklendi")


def test_code_is_precompiled_on_the_browsers_python_version_only(folder, sources, serve, page):
    sources.publish("pure", code="answer = 21")
    folder.write({"course_code/ortak.py": "def iki(x):\n    return 2 * x\n"})
    listing(folder, "pure").page(fence("print(1)")).html()
    names = set()
    for path in (folder.root / "site/assets/kodizi-course").glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            pycs = {name for name in archive.namelist() if name.endswith(".pyc")}
            assert not pycs or "course_code/ortak.py" not in archive.namelist()
            names |= pycs
    compiled = {"pure/__init__.pyc", "course_code/__pycache__/ortak.cpython-314.pyc"}
    assert names == (compiled if sys.version_info[:2] == (3, 14) else set())
    page.goto(serve(folder.root / "site"))
    trace = TraceView(page)
    trace.run("import ortak, pure\nprint(ortak.iki(pure.answer))")
    expect(trace.part("output")).to_have_text("42")
    page.wait_for_load_state("networkidle")
    trace.run("import os, ortak\nprint(os.path.exists(ortak.__cached__))")
    expect(trace.part("output")).to_have_text(str(bool(names)))


def test_a_matplotlib_figure_appears_once_where_it_is_shown(folder):
    folder.configure("extra: {kodizi: {limits: {seconds: 120}}}")  # its first run lists the fonts
    folder.page(fence(PLOT, ' browser="off"') + f'\n```python exec="on" result="text"{PLOT}```\n')
    for result in folder.results():
        assert [stream for stream, _ in result["output"] if stream != "err"] == [
            "out",
            "image",
            "out",
        ]
    assert folder.html().count('<img src="data:image/png;base64,iVBOR') == 2


def test_a_long_import_takes_nothing_from_the_steps(folder):
    folder.write({"course_code/agir.py": "SAYI = sum(map(lambda n: n, range(50_000)))\n"})
    folder.configure("extra: {kodizi: {limits: {steps: 20}}}")
    code = "import agir\ntry:\n    import yok\nexcept ImportError:\n    x = (lambda: 1)()"
    trace = folder.page(fence(code)).results()[0]["trace"]
    assert not trace["truncated"]
    assert "call" in [step["event"] for step in trace["steps"]]
