"""What the page says when a student's run is long, fails, asks, or is stopped."""

import re

import pytest
from playwright.sync_api import expect

from browser.trace_pages import TraceView, fence
from support.browser import PHONE, violations
from support.folder import HOSTED_CONFIG
from support.processor import seconds_until_idle

BAR = """
for p in (0, 50, 100):
    print(f"\\r%{p}", end="")
print("\\n\\033[32mbitti\\033[0m")
"""
SUM = "import sys\nprint(sum(int(x) for x in sys.stdin.read().split()))\n\n# Girdi:\n# 3\n# 4"
PAGES = {"index": "print(1)", "bar": BAR, "sum": SUM}
LIMITS = "extra: {kodizi: {limits: {seconds: %d, memory_mb: 200}}}\n"


@pytest.fixture(scope="module")
def url(build_course, serve):
    pages = {f"docs/{name}.md": f"# {name}\n\n{fence(code)}" for name, code in PAGES.items()}
    return serve(build_course({**pages, "mkdocs.yml": HOSTED_CONFIG + LIMITS % 60}))


@pytest.fixture
def hurried(open_course):
    """A trace with a short time limit, which on a busy machine would end the other tests' runs."""
    files = {"docs/index.md": fence("print(1)"), "mkdocs.yml": HOSTED_CONFIG + LIMITS % 5}
    return TraceView(open_course(files))


@pytest.fixture
def show(url, page):
    def open_page(path="", target=page):
        target.goto(url + path)
        return TraceView(target)

    return open_page


def start(trace, code):
    trace.write(code)
    trace.press("Çalıştır")


def answer(trace, prompt, text):
    field = trace.element.get_by_role("textbox", name=prompt)
    field.fill(text)
    field.press("Enter")


def test_a_long_run_ends_on_its_final_state_and_says_what_was_left_out(show):
    trace = show()
    trace.run("toplam = 0\nfor i in range(10000):\n    toplam += i\nprint(toplam)")
    expect(trace.value("toplam")).to_have_text("49995000")
    expect(trace.value("i")).to_have_text("9999")
    recorded = int(trace.scrubber.get_attribute("max"))
    expect(trace.part("note")).to_contain_text(f"ilk {recorded:,} adımı".replace(",", "."))
    expect(trace.part("note")).to_contain_text(re.compile(r"Sonraki .* [\d.]{6} adım atlandı"))


def test_an_error_opens_on_the_step_that_raised_it(show):
    trace = show()
    trace.run("def ortalama(s):\n    adet = len(s)\n    return sum(s) / adet\n\nortalama([])")
    expect(trace.value("adet")).to_have_text("0")
    expect(trace.line).to_have_text("return sum(s) / adet")
    trace.press("İleri")
    expect(trace.line).to_have_text("ortalama([])")


def test_exit_is_an_ordinary_end(show):
    trace = show()
    trace.run("print('bitti')\nexit()")
    expect(trace.part("note")).to_have_text("2. satır çalıştı. Program bitti.")
    expect(trace.line).to_have_attribute("data-mark", "ran")


@pytest.mark.parametrize(
    ("code", "loop", "values"),
    [
        ("i = 0\nwhile i < 10:\n    j = i + 1", "while i < 10:", "i = 0, j = 1"),
        (
            "def say():\n    n = 0\n    while n < 9999:\n        n += 1\n"
            "for tur in range(3):\n    k = 5\n    while k:\n        say()",
            "while k:",
            "k = 5",
        ),
    ],
    ids=["plain", "between loops that end"],
)
def test_the_time_limit_points_at_the_endless_loop(hurried, code, loop, values):
    trace = hurried
    trace.run(code)
    expect(trace.part("error")).to_contain_text(f"Döngünün değişkenleri: {values}.")
    expect(trace.line).to_have_text(loop)


def test_a_stop_has_the_variables_of_that_moment(show):
    trace = show()
    start(trace, "i = 0\nwhile True:\n    i += 1\n    if i == 200_000:\n        print('çok')")
    expect(trace.part("output")).to_have_text("çok")
    trace.press("Durdur")
    expect(trace.part("note")).to_contain_text(re.compile(r"durdurdunuz.* 2\. satırda"))
    assert int(trace.value("i").inner_text()) >= 200_000


def test_losing_the_connection_does_not_stop_a_program(show, page):
    trace = show()
    start(trace, "import time\nprint('başladı')\ntime.sleep(2)\nprint('bitti')")
    expect(trace.part("output")).to_contain_text("başladı")
    page.context.set_offline(True)
    expect(trace.part("output")).to_have_text("başladı bitti")


def test_a_stop_finds_the_line_of_a_long_call_into_c(hurried):
    trace = hurried
    trace.run("for i in range(6000):\n    pass\nx = 7\ny = max(iter(int, 1))")
    expect(trace.part("error")).to_contain_text("en son 4. satırdaydı")
    expect(trace.value("x")).to_have_text("7")


def test_a_slow_loop_that_is_stopped_keeps_its_steps(show):
    trace = show()
    start(trace, "import time\nfor i in range(100):\n    print(i)\n    time.sleep(i // 3 * 60)")
    expect(trace.part("output")).to_have_text("0 1 2 3")
    trace.press("Durdur")
    expect(trace.value("i")).to_have_text("3")
    trace.go(3)
    expect(trace.value("i")).to_have_text("0")
    expect(trace.part("output")).to_have_text("0")


@pytest.mark.parametrize("item", ["[0] * 1000", "(len(a), [[], [], [], [], [], [], [], []])"])
def test_the_memory_limit_names_its_line(show, item):
    trace = show()
    trace.run(f"a = [bytes(120_000_000)]\nwhile True:\n    a.append({item})")
    expect(trace.part("error")).to_contain_text("belleği doldur")
    expect(trace.part("error")).to_contain_text(re.compile(r"[23]\. satırda"))
    expect(trace.variable("a")).to_be_visible()


def test_a_double_tap_on_run_does_not_stop(show, new_page):
    trace = show("", new_page(**PHONE))
    trace.write("import time\ntime.sleep(1)\nprint('bitti')")
    trace.page.clock.install()
    trace.page.clock.pause_at(4e9)  # so that the taps are close, however busy the machine is
    box = trace.button("Çalıştır").bounding_box()
    for _ in range(2):
        trace.page.touchscreen.tap(box["x"] + box["width"] - 20, box["y"] + box["height"] / 2)
    trace.page.clock.resume()
    expect(trace.part("output")).to_have_text("bitti")


def test_reading_all_of_the_input_asks_until_it_is_ended(show):
    trace = show("sum/")
    trace.press("Çalıştır")
    trace.press("3")
    expect(trace.button("4")).to_be_visible()
    answer(trace, "Yanıtınız", "10")
    trace.press("Girdiyi bitir")
    expect(trace.part("output")).to_have_text("3 10 13")


def test_a_password_is_not_shown(show):
    trace = show()
    start(trace, "import getpass\nprint(len(getpass.getpass('Parola: ')))")
    field = trace.part("question").locator("input[type=password]")
    field.fill("gizli")
    field.press("Enter")
    expect(trace.part("output")).to_have_text("Parola: 5")


def test_the_time_limit_starts_afresh_and_the_past_stays_as_it_was(hurried):
    trace = hurried
    code = "import datetime, time\nprint(datetime.datetime.now(), time.perf_counter())\n"
    start(trace, code + "for i in range(3):\n    time.sleep(2)\n    input(f'{i}?')\nprint('son')")
    expect(trace.part("question")).to_be_visible()
    past = trace.part("output").inner_text().split("\n")[0]
    for i in range(3):
        answer(trace, f"{i}?", "e")
    expect(trace.part("output")).to_have_text(f"{past} 0?e 1?e 2?e son")


def test_the_time_spent_answering_has_passed(show, page):
    trace = show()
    start(trace, "import time\nt = time.time()\ninput('Hazır?')\nprint((time.time() - t) // 3600)")
    expect(trace.part("question")).to_be_visible()
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 2 * 3600_000 }")
    answer(trace, "Hazır?", "")
    expect(trace.part("output")).to_have_text("Hazır? 2.0")


def test_output_is_shown_as_a_terminal_shows_it(show, new_page):
    built = show("bar/", new_page(java_script_enabled=False))
    expect(built.part("output")).to_have_text("%100 bitti")
    trace = show("bar/")
    for step, shown in [(4, "%50"), (8, "%100 bitti"), (2, "%0")]:
        trace.go(step)
        expect(trace.part("output")).to_have_text(shown)
    start(trace, BAR + "import time\ntime.sleep(60)")
    expect(trace.part("output")).to_have_text("%100 bitti")
    trace.press("Durdur")
    expect(trace.part("note")).to_contain_text("durdurdunuz")
    expect(trace.part("output").locator(".kz-ansi-green")).to_have_text("bitti")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_is_readable(show, new_page, scheme):
    trace = show("", new_page(color_scheme=scheme))
    trace.run(
        "for a in (2, 7, *range(30, 38)):\n"
        "    print(*(f'\\033[{a};{b}mab\\033[m' for b in (1, 7, *range(40, 48))))"
    )
    expect(trace.part("output").locator(".kz-ansi-on-red")).to_have_count(10)
    assert violations(trace.page) == []


@pytest.mark.parametrize("busy", ["while True: pass", "sum(range(10**12))", "time.sleep(60)"])
def test_after_a_stop_the_browser_is_idle(show, busy):
    trace = show()
    start(trace, f"import time\nprint('başladı')\n{busy}")
    expect(trace.part("output")).to_have_text("başladı")
    assert seconds_until_idle(lambda: trace.press("Durdur")) < 1.8  # Chromium's own limit is 2
    expect(trace.part("note")).to_contain_text("3. satırda")


@pytest.mark.parametrize(
    "code", ["import requests", "import urllib.request as r\nr.urlopen('http://127.0.0.1:9')"]
)
def test_the_lack_of_a_network_is_explained(show, code):
    trace = show()
    trace.run(code)
    expect(trace.part("error")).to_contain_text("internete bağlanamaz")


def test_a_run_after_a_publish_offers_a_reload_that_keeps_the_edit(
    build_course, start_server, page
):
    before, after = (
        build_course({"docs/index.md": fence("import sabit"), "course_code/sabit.py": f"N = {n}"})
        for n in (1, 2)
    )
    server = start_server(before)
    page.goto(server.url, wait_until="networkidle")
    server.site, trace = after, TraceView(page)
    start(trace, "import sabit\nprint(sabit.N)")
    expect(trace.element.get_by_role("alert")).to_contain_text("ders güncellendi")
    with page.expect_navigation():
        trace.press("Sayfayı yenile")
    expect(trace.editor).to_contain_text("print(sabit.N)")
    trace.run()
    expect(trace.part("output")).to_have_text("2")
