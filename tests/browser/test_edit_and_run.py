"""Editing a trace's program and running it in the real Pyodide."""

import re

import pytest
from playwright.sync_api import expect

from browser.trace_pages import COURSE, PYTHON_MS, TraceView
from support.browser import PHONE


@pytest.fixture(scope="module")
def url(build_course, serve):
    return serve(build_course(COURSE))


@pytest.fixture
def show(url, page):
    def open_page(name="sum", target=page):
        target.goto(f"{url}{name}/")
        return TraceView(target)

    return open_page


def test_notes_are_computed_again_with_the_students_numbers(show):
    trace = show("bisection")
    code = trace.part("code").text_content()
    trace.run(code.replace("0.5, 8)", "0.5, 3)"))
    expect(trace.part("output")).to_have_text("0.688")
    expect(trace.button("İleri")).to_be_disabled()
    expect(trace.part("code").locator(".kz-listing .m").filter(has_text="3").last).to_be_visible()
    intervals = [re.search(r"Yeni aralık (.*)\.", note) for note in trace.notes()]
    assert [found[1] for found in intervals if found] == [
        "[0,5; 1]",
        "[0,5; 0,75]",
        "[0,625; 0,75]",
    ]


def test_notes_follow_their_lines_and_a_broken_one_is_dropped(show):
    trace = show()
    code = trace.part("code").text_content()
    trace.run("print('önce')\n" + code)
    assert trace.notes()[-1] == "0,5 eklendi; toplam 1,50 oldu."
    trace.run(code.replace("pay", "p"))
    expect(trace.part("output")).to_have_text("0.5 1.5")
    assert trace.notes() == []


def test_each_run_gets_fresh_random_numbers(show):
    trace = show()
    trace.run("import random\nprint(random.random())")
    first = float(trace.part("output").inner_text())
    trace.run()
    assert float(trace.part("output").inner_text()) != first


def test_control_enter_runs(show, page):
    trace = show()
    trace.write("print(6 * 7)")
    page.keyboard.press("Control+Enter")
    expect(trace.part("output")).to_have_text("42", timeout=PYTHON_MS)
    expect(trace.part("code")).to_be_focused()


def test_typing_triggers_no_shortcut(show, page, url):
    trace = show()
    trace.write("")
    page.evaluate("window.keys = 0; addEventListener('keydown', () => window.keys++)")
    page.keyboard.type("snf/op., x")
    for key in ["ArrowLeft", "Home", "End"]:
        page.keyboard.press(key)
    expect(trace.editor).to_have_text("snf/op., x")
    expect(trace.scrubber).to_have_value("0")
    assert page.evaluate("window.keys") == 0
    assert page.url == f"{url}sum/"


def test_tab_indents_and_is_no_trap(show, page):
    trace = show()
    trace.write("x")
    page.keyboard.press("Tab")
    assert trace.editor.text_content() == "    x"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(trace.editor).not_to_be_focused()


def test_a_touch_screen_indents_with_a_button(show, new_page):
    trace = show("sum", new_page(**PHONE))
    trace.write("x")
    trace.button("Girintiyi artır").tap()
    assert trace.editor.text_content() == "    x"
    expect(trace.editor).to_be_focused()


def test_old_steps_wait_while_the_code_differs(show):
    trace = show()
    trace.press("Düzenle")
    expect(trace.editor).to_be_visible()
    trace.press("İleri")
    expect(trace.line).to_be_visible()
    trace.write("print(1)")
    expect(trace.button("İleri")).to_be_disabled()


def test_reset_restores_the_example_and_can_be_undone(show):
    trace = show()
    trace.run("print('benim')")
    expect(trace.part("output")).to_have_text("benim")
    trace.press("Sıfırla")
    expect(trace.part("code")).to_contain_text("toplam = 0", use_inner_text=True)
    assert len(trace.notes()) == 2
    trace.press("Kodumu getir")
    expect(trace.editor).to_have_text("print('benim')")


def test_output_is_live_and_stop_keeps_the_steps_and_run_works_again(show):
    trace = show()
    trace.write("for n in range(20000):\n    pass\nprint('sürüyor')\nwhile True:\n    pass")
    trace.press("Çalıştır")
    expect(trace.part("output")).to_have_text("sürüyor", timeout=PYTHON_MS)
    trace.press("Durdur")
    expect(trace.part("note")).to_contain_text("durdurdunuz")
    expect(trace.part("output")).to_have_text("sürüyor")
    assert int(trace.scrubber.get_attribute("max")) >= 9_999
    trace.go(5)
    expect(trace.value("n")).to_have_text("2")
    trace.run("print('yine')")
    expect(trace.part("output")).to_have_text("yine")


def test_input_asks_in_the_page_and_back_crosses_it(show, page):
    trace = show("input")
    trace.press("Çalıştır")
    name = trace.element.get_by_role("textbox", name="Adınız?")
    expect(name).to_be_focused(timeout=PYTHON_MS)
    number = trace.part("output").inner_text().split()[0]
    page.keyboard.type("<i>Can</i> on")
    page.keyboard.press("Enter")
    expect(trace.element.get_by_role("textbox", name="Yaşınız?")).to_be_visible(timeout=PYTHON_MS)
    trace.press("20")
    expect(trace.part("output")).to_have_text(
        f"{number} uyarı Adınız? <i>Can</i> on Yaşınız? 20 Merhaba <i>Can</i> on 20",
        timeout=PYTHON_MS,
    )
    trace.press("Geri", 2)
    expect(trace.value("ad")).to_have_text("'<i>Can</i> on'")
    expect(trace.part("output")).not_to_contain_text("Yaşınız?")
    expect(trace.part("question")).to_have_count(0)
    trace.press("İleri")
    expect(trace.value("yas")).to_have_text("'20'")


def test_stop_withdraws_a_question(show):
    trace = show("input")
    trace.press("Çalıştır")
    expect(trace.part("question")).to_be_visible(timeout=PYTHON_MS)
    trace.press("Durdur")
    expect(trace.part("question")).to_have_count(0)
    expect(trace.button("Çalıştır")).to_be_focused()


def test_an_exception_marks_its_line_and_is_explained(show):
    trace = show()
    trace.run("def bol(x):\n    return 1 / x\n\nbol(0)")
    expect(trace.part("error")).to_contain_text("2. satırda hata")
    expect(trace.part("error")).to_contain_text("sıfıra bölündü")
    expect(trace.line).to_have_text("return 1 / x")
    trace.part("error").get_by_text("Hatanın ayrıntıları").click()
    expect(trace.part("error").locator("pre")).to_contain_text("bol(0)", use_inner_text=True)


def test_a_syntax_error_stays_in_the_editor(show):
    trace = show()
    trace.run("x = 1\nif x\n    print(x)")
    expect(trace.part("error")).to_contain_text("iki nokta")
    expect(trace.editor.locator('[data-mark="error"]')).to_have_text("if x")
    expect(trace.editor).to_be_visible()


def test_all_that_a_program_produces_stays_text(show):
    trace = show()
    trace.run("m = '<img src=x><b>a</b>'\nprint(m)\nraise ValueError(m)")
    for part in ["code", "variables", "output", "error"]:
        expect(trace.part(part)).to_contain_text("<img src=x><b>a</b>")
    expect(trace.element.locator("img, b")).to_have_count(0)


def test_only_data_urls_become_images(show):
    pixel = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
    output = [["image", "figure.png"], ["image", "data:text/html,x"], ["image", pixel]]
    step = {"event": "start", "line": 0, "push": [[0, "", 0]], "output": output}
    trace = show()
    trace.element.evaluate(
        "(element, trace) => element.stepper.show(trace)",
        {"steps": [step], "loops": [], "truncated": False, "window": 1},
    )
    expect(trace.part("output").locator("img")).to_have_attribute("src", pixel)


@pytest.mark.parametrize(
    ("code", "explanation"),
    [
        ("while True: pass", "süre sınırını"),
        ("while True: print('x' * 100)", "çok fazla çıktı"),
        ("yigin = []\nwhile True: yigin.append(bytearray(50_000_000))", "belleği doldur"),
        ("import os\nos._exit(0)", "doğrudan kapattı"),
        (
            "import sys, functools\nsys.setrecursionlimit(10**6)\n"
            "@functools.cache\ndef f(n): return f(n + 1)\nf(0)",
            "özyineleme|Özyineleme",
        ),
    ],
    ids=["endless loop", "print flood", "memory bomb", "os._exit", "fatal recursion"],
)
def test_a_runaway_program_is_explained_and_costs_nothing(show, code, explanation):
    trace = show()
    trace.run(code)
    expect(trace.part("error")).to_contain_text(re.compile(explanation))
    trace.press("Düzenle")
    expect(trace.editor.locator(".cm-line")).to_have_text(code.split("\n"))
    trace.run("print('yine')")
    expect(trace.part("output")).to_have_text("yine")
    expect(trace.part("error")).to_have_count(0)


def test_python_loads_with_progress_once_the_editor_opens(show, page):
    held = []
    page.context.route("**/*.wasm.xz", lambda route: held.append(route))
    trace = show()
    trace.press("Düzenle")
    expect(trace.element.get_by_role("progressbar")).to_be_visible()


@pytest.mark.parametrize(
    "name",
    [
        "running-*.js",
        "*.wasm.xz",
        "pyodide-*.js.xz",
        "python-worker-*.js",
        "xz-worker-*",
        "editor-*.js",
    ],
)
def test_a_failed_download_can_be_retried(show, page, name):
    lost, is_python = f"**/{name}", "editor" not in name
    page.context.route(lost, lambda route: route.abort())
    trace = show()
    trace.press("Çalıştır" if is_python else "Düzenle")
    expect(trace.button("Yeniden dene")).to_be_visible(timeout=PYTHON_MS)
    page.context.unroute(lost)
    trace.press("Yeniden dene")
    if is_python:
        expect(trace.part("output")).to_have_text("0.5 1.5", timeout=PYTHON_MS)
    else:
        expect(trace.editor).to_be_visible()
    expect(trace.button("Yeniden dene")).to_have_count(0)


def test_a_script_can_set_the_code_and_hear_edits(show, page):
    trace = show()
    trace.element.evaluate("""async (trace) => {
        window.edits = [];
        trace.addEventListener("kodizi-edit", () => window.edits.push(trace.code));
        await trace.workbench.setCode("print(1)");
    }""")
    expect(trace.editor).to_have_text("print(1)")
    expect(trace.part("output")).to_have_text("")
    trace.editor.fill("print(2)")
    assert page.evaluate("window.edits") == ["print(2)"]
