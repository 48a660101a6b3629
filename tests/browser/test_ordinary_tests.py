"""Exercises whose tests are ordinary test code, in the student's browser."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import PHONE
from support.suites import page_of

STACK = """\
class Yigin:
    def __init__(self):
        self.ogeler = []
    def koy(self, x):
        self.ogeler.append(x)
    def al(self):
        return self.ogeler.pop()"""
STACK_TESTS = """\
import pytest

def test_bos():
    with pytest.raises(IndexError):
        Yigin().al()

@pytest.mark.parametrize("ust", [1, 2])
def test_son(ust):
    y = Yigin()
    y.koy(1)
    y.koy(ust)
    assert y.al() == ust"""
SCALED = "print(int(open('carpan.txt').read()) * int(input()))"
LONG = "def f(liste):\n    if liste:\n        return sum(deger for deger in liste if deger > 0)"
PAGE = (
    page_of("yigin", starter="class Yigin: ...", answer=STACK, tests=STACK_TESTS)
    + page_of("girdi", starter="print(0)", answer=SCALED, tests="assert run_program(21) == '42'")
    + page_of(
        "kapali",
        starter=LONG,
        answer="f = len",
        tests="import kitap\nassert f([5]) == kitap.f([5])",
    )
)


@pytest.fixture(scope="module")
def server(build_course, start_server):
    files = {"course_code/carpan.txt": "2", "course_code/kitap.py": "f = lambda a: len(a)\n"}
    return start_server(build_course({"docs/index.md": PAGE, **files}))


@pytest.fixture
def page(server, new_page):
    page = new_page()
    page.goto(server.url)
    return page


def answer(page, name, code, told):
    exercise = page.locator(f"#{name}")
    exercise.get_by_role("textbox").fill(code)
    exercise.get_by_role("button", name="Kontrol et").click()
    expect(exercise.locator('[data-part="feedback"]')).to_contain_text(told, timeout=60_000)
    return exercise


def wheels(server, since):
    return [path for path, _ in server.requests[since:] if path.endswith(".whl.zip")]


def test_pytests_functions_judge_a_class_and_open_in_the_stepper(page, server):
    since = len(server.requests)
    exercise = answer(page, "yigin", STACK.replace("pop()", "pop(0)"), "2/3")
    assert len(wheels(server, since)) == 1
    expect(exercise.locator('[data-part="test"]')).to_have_text("test_son[2]")
    expect(exercise.locator('[data-part="call"]')).to_have_text(
        "y = Yigin() y.koy(1) y.koy(2) y.al()"
    )
    exercise.get_by_role("button", name="Adım adım izle").click()
    expect(exercise.locator('[data-part="variables"]')).to_contain_text("ogeler")
    answer(page, "yigin", STACK + " if self.ogeler else None", "IndexError hatası bekleniyordu")
    answer(page, "yigin", STACK, "Doğru!")


def test_a_program_gets_input_and_the_code_folders_files_without_pytest(page, server):
    since = len(server.requests)
    exercise = answer(page, "girdi", SCALED.replace("*", "+"), "'23'")
    exercise.get_by_role("button", name="Adım adım izle").click()
    exercise.locator('.kz-exercise-trace [data-part="code"]').press("End")
    expect(exercise.locator('[data-part="output"]')).to_contain_text(re.compile(r"21\s*23"))
    answer(page, "girdi", SCALED, "Doğru!")
    assert not wheels(server, since)


def test_the_tests_own_module_is_closed(page):
    answer(page, "kapali", "from kitap import f", "kitap modülü bu alıştırmada kullanılamaz")


def test_a_wrapped_line_goes_on_deeper_than_it_began(server, new_page):
    page = new_page(**PHONE)
    page.goto(server.url)
    page.locator("#kapali").get_by_role("textbox").focus()
    starts = page.locator("#kapali .cm-line").last.evaluate(
        """line => {
          const range = document.createRange();
          range.selectNodeContents(line);
          const first = line.querySelector("span").getBoundingClientRect();
          const later = [...range.getClientRects()].filter(box => box.top > first.top + 5);
          return [first.left, ...later.map(box => box.left)];
        }"""
    )
    assert starts[1:] and min(starts[1:]) > starts[0]
