"""Blocks that build on each other, with no hidden state."""

import io
import random
from contextlib import redirect_stdout

import pytest
from playwright.sync_api import expect

from browser.trace_pages import PYTHON_MS, fence
from support.cells import cell, cells_of
from support.folder import block

# A mark that only the very same interpreter can show twice.
INTERPRETER = "import time; born = time.time_ns()"
SET_UP = "xs = [1]; n = 1"
STEPS = ["xs.append(n); print(xs)", "n += 1; print(n)", "print(sum(xs), n)", "print(xs, n)"]
EDITS = [
    *STEPS,
    "xs = xs + [{k}]; print(len(xs))",
    "n *= {k}; print(n)",
    "del n; print('gone')",
    "extra = {k}; print('set')",
    "print(globals().get('extra'))",
    "import math; math.pi = {k}; print('patched')",
    "import math; print(math.pi)",
    "xs.append({k}); 1 / 0",
    "print(open('f', 'a').write('x'), open('f').read())",
]
COURSE = {
    "docs/index.md": "# Bir\n\n"
    + block("rate = 2", 'session="s"')
    + cell("base = 10", "s")
    + fence("total = base * rate\nprint(total)", ' session="s"')
    + cell("total + 1", "s"),
    "docs/later.md": "# İki\n\n" + block("half = 100 // base", 'session="s"') + cell("half", "s"),
    "docs/random.md": "# Rastgele\n\n"
    + block(SET_UP, 'session="r"')
    + "".join(cell(code, "r") for code in STEPS),
    "docs/same.md": "# Aynı\n\n"
    + cell(f"{INTERPRETER}\nprint(born)", "i")
    + cell("import statistics, sqlite3\nprint(born)", "i")
    + cell("import statistics, sqlite3\nprint(born)", "i"),
    "docs/lesson.md": "# Hata\n\n"
    + cell("a = 1\na / 0\n\n# Beklenen hata: ZeroDivisionError", "l")
    + cell("ad = input('Ad? ')\n\n# Girdi:\n# Ayşe", "l")
    + cell("print(a, ad)", "l"),
    "docs/dice.md": "# Zar\n\n"
    + cell("import random\nx = random.random()\nx", "d")
    + cell("x", "d"),
}


@pytest.fixture(scope="module")
def url(build_course, serve):
    return serve(build_course(COURSE))


@pytest.fixture
def visit(page, url):
    def visit(path=""):
        page.goto(url + path)
        return cells_of(page, "kodizi-cell, kodizi-trace")

    return visit


def outdated(page):
    return page.locator("[data-outdated]")


def test_an_edit_outdates_later_outputs_and_one_button_runs_them(page, visit):
    base, trace, last = visit()
    expect(last.button("Çalıştır")).to_be_visible()
    expect(outdated(page)).to_have_count(0)
    base.write("base = 50")
    expect(last.part("session")).to_contain_text("güncel değil")
    last.shows("21")
    last.press("Hepsini çalıştır")
    last.shows("101")
    trace.shows("100")
    expect(outdated(page)).to_have_count(0)
    base.press("Sıfırla")
    expect(outdated(page)).to_have_count(2)


def test_the_next_cell_goes_on_in_the_same_interpreter_and_a_repeat_does_not(visit):
    first, second, third = visit("same/")
    first.run()
    born = first.output.inner_text()
    second.run()
    third.run()
    second.shows(born)
    third.shows(born)
    third.run("print(born, end='')")
    assert third.output.inner_text().strip() != born.strip()
    expect(second.editor).to_have_count(0)  # the same code twice is two cells


def test_an_earlier_error_is_shown_there_with_a_way_to_it(visit):
    base, trace, last = visit()
    for failing, code in [(trace, "total = nothing"), (base, "base = 1 / 0")]:
        failing.write(code)
        last.run()
        expect(failing.part("error")).to_contain_text("1. satırda hata")
        last.press("O bloğa git")
        expect(failing.element).to_be_focused()


def test_a_later_page_runs_the_edits_of_an_earlier_one(page, visit):
    visit()[0].write("base = 4")
    [half] = visit("later/")
    expect(outdated(page)).to_have_count(1)
    half.run()
    half.shows("25")
    visit()[0].write("base = 0")
    visit("later/")
    half.run()
    expect(half.element.get_by_role("alert").first).to_contain_text("100 // base")
    visit()[0].write("base = (")
    visit("later/")
    half.run()
    half.element.get_by_role("link", name="O bloğa git").click()
    expect(page.locator("h1")).to_contain_text("Bir")


def test_an_error_that_is_the_lesson_is_passed_and_answers_are_remembered(visit):
    _, asking, last = visit("lesson/")
    last.run("print(ad, a)")
    last.shows("Ayşe 1")
    asking.press("Çalıştır")
    asking.element.get_by_label("Ad?").fill("Can", timeout=PYTHON_MS)
    asking.press("Gönder")
    expect(last.part("session")).to_contain_text("güncel değil")
    last.run()
    last.shows("Can 1")


def test_an_endless_earlier_block_is_stopped_from_a_later_one(visit):
    base, _, last = visit()
    base.write("while True: pass")
    last.press("Çalıştır")
    expect(last.part("session")).to_contain_text("4 bloktan 2.", timeout=PYTHON_MS)
    last.press("Durdur")
    expect(last.part("note")).to_contain_text("durdurdunuz")
    base.write("base = 1")
    last.run()
    last.shows("3")


def test_runs_that_are_asked_for_at_once_take_turns(visit):
    base, _, last = visit()
    base.write("import time; time.sleep(1); base = 3")
    base.press("Çalıştır")
    last.press("Çalıştır")
    last.shows("7")


def test_running_again_draws_anew_and_every_shown_output_agrees(visit):
    draw, use = visit("dice/")
    use.run()
    before = use.output.inner_text()
    use.run()
    assert before != use.output.inner_text() == draw.output.inner_text()


def clean_run(codes, folder, monkeypatch):
    """Each block's output, down to the first that raises, whose output is None."""
    monkeypatch.chdir(folder)
    monkeypatch.setattr("math.pi", 3.141592653589793)
    (folder / "f").unlink(missing_ok=True)
    names, outputs = {}, []
    for code in [SET_UP, *codes]:
        with redirect_stdout(io.StringIO()) as printed:
            try:
                exec(code, names)
            except (NameError, ZeroDivisionError):
                return [*outputs[1:], None]
        outputs.append(printed.getvalue().strip())
    return outputs[1:]


@pytest.mark.filterwarnings("ignore")  # the edits leave files open, as students' do
@pytest.mark.parametrize("seed", [1, 2])
def test_random_edits_and_runs_always_give_a_clean_runs_output(visit, seed, tmp_path, monkeypatch):
    chance, cells, codes, index = random.Random(seed), visit("random/"), STEPS.copy(), -1
    for _ in range(14):
        if chance.random() < 0.6:
            edited = chance.randrange(len(cells))
            codes[edited] = chance.choice(EDITS).format(k=chance.randrange(2, 9))
            cells[edited].write(codes[edited])
        index = (index + 1 if chance.random() < 0.6 else chance.randrange(4)) % len(cells)
        cells[index].run()
        expected = clean_run(codes[: index + 1], tmp_path, monkeypatch)
        for each, output in zip(cells, expected, strict=False):
            if output is None:
                expect(each.part("error")).to_be_visible()
            else:
                each.shows(output)
        whole = clean_run(codes, tmp_path, monkeypatch)
        for each, output in zip(cells, whole, strict=False):
            if output is not None and each.element.get_attribute("data-outdated") is None:
                each.shows(output)
