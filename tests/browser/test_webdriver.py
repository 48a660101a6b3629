"""A student's main jobs in Firefox or, through .ci/webkit, in WebKit."""

import os
import re
from pathlib import Path

import pytest
from selenium.webdriver.common.keys import Keys

from browser.trace_pages import COURSE
from support.folder import HOSTED_CONFIG
from support.lab import LAB, lab_course
from support.numpy_site import build_numpy_site
from support.processor import seconds_until_idle
from support.webdriver import Student, firefox, webkit

pytestmark = pytest.mark.tools
EXERCISE = """
/// exercise | İki kat
    id: kat

Sayıyı ikiyle çarpın.

@starter
```python
def kat(x): return x
```
@answer
```python
def kat(x): return 2 * x
```
@tests
```python
assert kat(3) == 6
```
@solution: Böyle.
///
"""
BUSY = {
    "python": "while True: 6 * 7",
    "c": "sum(range(10**12))",
    "sleep": "import time; time.sleep(60)",
}


@pytest.fixture(scope="module")
def student(start_server, tmp_path_factory):
    if os.environ.get("KODIZI_BROWSER") == "webkit":
        driver = webkit()
    else:
        driver = firefox(start_server(tmp_path_factory.mktemp("empty")).server_port)
    with driver:
        yield Student(driver)


@pytest.fixture(scope="module")
def url(build_course, serve):
    config = HOSTED_CONFIG + "extra: {kodizi: {limits: {seconds: 6}}}\n"
    return serve(build_course({**COURSE, "docs/kat.md": EXERCISE, "mkdocs.yml": config}))


def test_the_stepper_moves_to_a_note(student, url):
    student.driver.get(f"{url}sum/")
    student.press("İleri")
    student.press("Sonraki not")
    student.wait_for("note", "0,25 eklendi; toplam 0,50 oldu.")


def test_an_edit_runs_and_is_there_after_a_reload(student, url):
    student.driver.get(f"{url}alias/")
    student.run("import statistics; print(statistics.mean([10, 13]))")
    student.wait_for("output", "11.5")
    student.wait_for("saved", "kaydedildi")
    student.driver.refresh()
    student.until(lambda: "statistics.mean" in student.text_of(".cm-content"))


def test_input_is_asked_for_until_its_end(student, url):
    student.driver.get(f"{url}events/")
    student.run("import sys; print(sum(map(int, sys.stdin)) * 2)")
    student.find('[data-part="question"] input').send_keys("21", Keys.ENTER)
    student.wait_for("output", "21")
    student.press("Girdiyi bitir")
    student.wait_for("output", "42")


@pytest.mark.parametrize("kind", BUSY)
def test_after_a_stop_the_browser_is_idle_and_runs_again(student, url, kind):
    student.driver.get(f"{url}deep/")
    student.run(f"exec({f'print(6 * 7){chr(10)}{BUSY[kind]}'!r})")
    student.wait_for("output", "42")
    pid = student.driver.service.process.pid
    assert seconds_until_idle(lambda: student.press("Durdur"), pid) < 2
    student.wait_for("note", "durdurdunuz")
    student.run("print(7 * 8)")
    student.wait_for("output", "56")


def test_the_time_limit_ends_a_busy_loop(student, url):
    student.driver.get(f"{url}values/")
    student.run(BUSY["python"])
    pid = student.driver.service.process.pid
    assert seconds_until_idle(lambda: student.wait_for("error", "1. satırdaki döngüde"), pid) < 2


def test_code_is_graded(student, url):
    student.driver.get(f"{url}kat/")
    student.find(".kz-stand-in").click()
    student.type_code("def kat(x): return x + x")
    student.press("Kontrol et")
    student.find("#kat[data-solved]")


def test_a_numpy_notebook_runs(student, serve, tmp_path):
    built = os.environ.get("KODIZI_NUMPY_SITE")
    student.driver.get(serve(Path(built) if built else build_numpy_site(tmp_path)) + "dizi/")
    student.press("Hepsini çalıştır")
    student.wait_for("output", "emscripten\nnp.int32(55)")


def test_the_lab_runs_from_start_to_end_with_an_edit(student, build_course, serve):
    student.driver.get(serve(build_course(lab_course())) + LAB)
    student.find("kodizi-cell .kz-actions")
    edit = "const cell = document.querySelectorAll('kodizi-cell')[2];"
    edit += "cell.workbench.setCode(cell.code.replace('ESIK = 5', 'ESIK = 8'))"
    student.driver.execute_script(edit)
    student.press("Hepsini çalıştır")
    student.until(lambda: student.text_of(".kz-drawn caption").count("beyaz sanıklarda 8") == 2)
    assert "Verinin kaynağı" in student.text_of(".kz-drawn strong")
    assert student.text_of("[data-outdated], [data-part=error]") == ""


def test_the_game_is_played_to_its_end(student, own_url):
    student.driver.get(f"{own_url}bolum11/oyun/")
    for good, scores in [("Pasta", ["5", "9"]), ("Kulaklık", ["8", "10"])]:
        student.press(good)
        student.until(lambda scores=scores: re.findall(r"\d+", student.part("score")) == scores)
