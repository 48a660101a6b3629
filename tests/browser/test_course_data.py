"""A course's data is fetched when a program reads it, and the program cannot tell."""

import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from support.cells import cell, cells_of
from support.student import CODE, app_fence, downloaded, editor, fence, press, trace, write

DATA = random.Random(0)
LARGE = 600_000
APP = """\
from kodizi.kit.app import App
from kodizi.kit.controls import button, status

def update(text, action):
    return open("/course_code/buyuk.txt").read(4)

app = App("boş", update, lambda text: (status(text), button("Oku", "read")))
"""
READS = "assert kat(open('buyuk.txt', encoding='utf-8').read(1)) == 'ıı'"


def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(f"create table t as select 42 as n, zeroblob({LARGE}) as filler")
        return connection.serialize()


@pytest.fixture(scope="module")
def server(build_course, start_server):
    files = {
        "docs/index.md": fence("print(1)", 'title="Toplam"'),
        "docs/oturum.md": cell("n = 0", "s") + cell("n", "s"),
        "docs/soru.md": CODE.replace("assert kat(3) == 6", READS) + "\n" + app_fence(APP),
        "course_code/buyuk.txt": "ışık" + "x" * LARGE,
        "course_code/kayit.db": database(),
        "course_code/okunmayan.bin": DATA.randbytes(2 * LARGE),
        **{f"course_code/cok/{n}.bin": DATA.randbytes(10_000) for n in range(500)},
    }
    return start_server(build_course(files))


@pytest.fixture
def run(page, server):
    page.goto(server.url)
    server.requests.clear()

    def run(code, expected):
        write(trace(page), code)
        press(trace(page), "Çalıştır")
        expect(trace(page).locator('[data-part="output"]')).to_have_text(expected)
        expect(trace(page).get_by_role("button", name="Durdur")).to_be_hidden()

    return run


def python_workers(page):
    started = []
    page.on("worker", lambda worker: worker.url.startswith("blob:") and started.append(worker.url))
    return started


def course_bytes(server):
    return sum(size for path, size in server.requests if "kodizi-course" in path)


def test_listing_and_replacing_files_fetch_nothing_and_reading_fetches_that_file(run, server):
    run(
        "import os, glob; open('kayit.db', 'w').write('yeni'); os.remove('okunmayan.bin')\n"
        "print(len(glob.glob('cok/*')), os.stat('buyuk.txt').st_size, open('kayit.db').read())\n"
        "print(*sorted(name for name in os.listdir() + os.listdir('/') if '.' in name))",
        f"500 {LARGE + 7} yeni buyuk.txt kayit.db",
    )
    before = course_bytes(server)
    assert before < 40_000
    run(
        "import os; print('önce'); os.rename('buyuk.txt', 'b'); open('b', 'a').write('!')\n"
        "try: text = open('b').read()\nexcept: text = 'yakalandı'\nprint(text[:4], text[-2:])",
        "önce ışık x!",
    )
    assert before < course_bytes(server) < before + 5000


def test_c_code_reads_them_too(run):
    run(
        "import mmap, sqlite3; file = open('buyuk.txt')\n"
        "print(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)[-1:])\n"
        "print(sqlite3.connect('kayit.db').execute('select n from t').fetchone())",
        "b'x' (42,)",
    )


def test_many_small_files_cost_few_starts(run, page):
    workers = python_workers(page)
    code = "from pathlib import Path; files = Path('cok').iterdir()\n"
    run(code + "print(len(b''.join(map(Path.read_bytes, files))))", "5000000")
    assert len(workers) <= 6  # with the spare one


def test_data_that_did_not_come_is_tried_again_and_the_program_keeps_its_past(run, page):
    run("print(1)", "1")
    page.context.route("**/kodizi-course/*.zip", lambda route: route.abort(), times=1)
    write(trace(page), "import time; print(time.time()); print(open('buyuk.txt').read(4))")
    press(trace(page), "Çalıştır")
    expect(trace(page).get_by_role("button", name="Yeniden dene")).to_be_visible()
    held = []
    page.context.route("**/kodizi-course/*.zip", lambda route: held.append(route))
    with page.expect_request("**/kodizi-course/*.zip"):
        press(trace(page), "Yeniden dene")
    output = trace(page).locator('[data-part="output"]')
    expect(output).to_contain_text(".")
    before = output.inner_text()
    held[0].continue_()
    expect(output).to_have_text(f"{before} ışık")


def test_a_cell_that_names_a_file_goes_on_in_its_interpreter(page, server):
    workers = python_workers(page)
    page.goto(server.url + "oturum/")
    first, second = cells_of(page)
    first.run("n = 4; print('ilk')")
    first.shows("ilk")
    second.run("print(open('buyuk.txt').read(n))")
    second.shows("ışık")
    assert len(workers) <= 2  # with the spare one


def test_an_exercise_and_an_app_read_them(page, server):
    page.goto(server.url + "soru/")
    exercise = page.locator("#kat")
    exercise.get_by_role("textbox").click()
    editor(exercise).fill("def kat(x): return 2 * x if open('okunmayan.bin', 'rb').read(1) else 0")
    press(exercise, "Kontrol et")
    expect(exercise).to_have_attribute("data-solved", "")
    page.reload()
    press(page.locator("kodizi-app"), "Oku")
    expect(page.locator("kodizi-app")).to_contain_text("ışık")


def test_a_download_carries_them(page, server, tmp_path):
    page.goto(server.url)
    write(trace(page), "print(open('buyuk.txt', encoding='utf-8').read(4))")
    downloaded(page, trace(page), "İndir").save_as(tmp_path / "ornek.py")
    command = [sys.executable, "-X", "utf8", "ornek.py"]
    assert subprocess.check_output(command, cwd=tmp_path, encoding="utf-8") == "ışık\n"
