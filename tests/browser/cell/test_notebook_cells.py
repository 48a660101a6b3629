"""A notebook's page, whose code cells run."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from browser.trace_pages import PYTHON_MS
from support.browser import PHONE, violations
from support.cells import cells_of, notebook, tagged
from support.lab import LAB, lab_course
from support.numpy_site import build_numpy_site

TITLE = nbformat.v4.new_markdown_cell("# Defter")
CELLS = [
    TITLE,
    tagged("gizli = 2", "remove-cell"),
    "%matplotlib inline\nfrom yan import N\nsayi = int(open('veri.txt').read()) * gizli + N\nsayi",
    "import math\n!echo kabuk",
    tagged("1 / 0", "raises-exception"),
    "display(sayi, 'iki')\nsayi;",
]
FILES = {
    "docs/lab/veri.txt": "20",
    "docs/lab/yan.py": "N = 1",
    "docs/progress.md": "# İlerleme\n\n/// progress\n///\n",
    "docs/tablo.ipynb": notebook("import pandas as pd\npd.DataFrame({'score': [5, 1000]})"),
}
PAGE = "lab/defter/"


@pytest.fixture(scope="module")
def site(build_course):
    return build_course({**FILES, "docs/lab/defter.ipynb": notebook(*CELLS)})


@pytest.fixture(scope="module")
def url(site, serve):
    return serve(site)


def test_it_is_one_session_with_its_files_and_without_the_cells_that_cannot_run(page, url):
    page.goto(url + PAGE)
    first, shell, _, last = cells_of(page)
    expect(shell.part("obstacle")).to_contain_text("!echo komutu")
    shell.shows("kabuk")
    expect(shell.button("Çalıştır")).to_have_count(0)
    last.run("display(sayi + math.floor(1.5), 'iki')\nsayi;")
    last.shows("42 'iki'")
    first.shows("41")


def test_the_download_has_the_edits(page, url):
    page.goto(url + PAGE)
    cells_of(page)[-1].write("sayi * 3")
    with page.expect_download() as download:
        page.get_by_role("link", name="Defteri indir").click()
    assert download.value.suggested_filename == "defter.ipynb"
    copy = nbformat.read(download.value.path(), 4)
    nbformat.validate(copy)
    assert [cell.source for cell in copy.cells[-2:]] == ["1 / 0", "sayi * 3"]


def test_an_edit_survives_a_rebuild_and_a_backup(page, new_page, site, start_server, build_course):
    server = start_server(site)
    page.goto(server.url + PAGE)
    cells_of(page)[-1].write("sayi * 3")
    rebuilt = notebook(TITLE, "yeni = 1", *CELLS[1:])
    server.site = build_course({**FILES, "docs/lab/defter.ipynb": rebuilt})
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(cells_of(page)[4].editor).to_have_text("sayi * 3")
    page.goto(server.url + "progress/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Yedeği indir").click()
    [entry] = json.loads(download.value.path().read_bytes())["entries"]
    assert entry["key"] in (server.site / "progress/index.html").read_text("utf-8")
    other = new_page()
    other.goto(server.url + "progress/")
    other.locator("input[type=file]").set_input_files(download.value.path())
    expect(other.locator("kodizi-progress")).to_contain_text("Kod hücresi")
    other.goto(server.url + PAGE)
    expect(cells_of(other)[4].editor).to_have_text("sayi * 3")


def test_a_data_frames_heading_and_numbers_end_on_one_line(page, url):
    page.goto(url + "tablo/")
    parts = page.locator(".dataframe :is(thead th:last-child, td)")
    assert parts.evaluate_all("all => all.map(e => getComputedStyle(e).textAlign)") == ["right"] * 3


def test_a_numpy_notebook_runs(page, serve, tmp_path):
    page.goto(serve(build_numpy_site(tmp_path)) + "dizi/")
    last = cells_of(page)[-1]
    last.run()
    last.shows("emscripten np.int32(55)")


def test_the_lab_runs_from_start_to_end_on_a_phone(new_page, build_course, serve):
    page = new_page(**PHONE)
    page.goto(serve(build_course(lab_course())) + LAB)
    cells = cells_of(page)
    built = [cell.output.text_content().split() for cell in cells]
    expect(page.locator('[data-part="obstacle"]')).to_have_count(0)
    page.get_by_role("button", name="Hepsini çalıştır").tap()
    expect(cells[-1].output.locator(".kz-drawn table")).to_be_visible(timeout=PYTHON_MS)
    assert [cell.output.text_content().split() for cell in cells] == built
    cells[2].write(cells[2].element.evaluate("e => e.code").replace("ESIK = 5", "ESIK = 8"))
    cells[3].press("Hepsini çalıştır")
    expect(cells[-1].output).to_contain_text("beyaz sanıklarda 8", timeout=PYTHON_MS)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert violations(page) == []
