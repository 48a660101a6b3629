"""Each kind of exercise, on the manual's examples and on the chapter's own pages."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, violations

REPOSITORY = Path(__file__).parents[2]
PAGES = {
    "docs/index.md": "docs/manual/exercises.md",
    "docs/problemler.md": "docs/bolum11/problemler.md",
    "docs/calisma.md": "docs/bolum11/calisma.md",
}
TIES = """
/// exercise | Eşitlik
    id: any
    select: any

Hangisi en büyük?

@right: iki
@reason: Biri bu.
@right: dördün yarısı
@reason: Öbürü bu.
@wrong: bir
@reason: Bu küçük.
///

/// exercise | Sınır
    id: also

Kaç sorgu?

@number 9: Sorgu
@also 8: Bu örnekte sekiz de yeter.
@solution: Böyle.
///
"""
PYTHON = "pyodide|wasm|python"
EVENS = ["def evens", "count = 0", "for n in", "count += n % 2 == 0", "return count"]
CLAMP = "def clamp(x):\n    return sorted([0, x, 1])[1]"


@pytest.fixture(scope="module")
def server(build_course, start_server):
    files = {name: (REPOSITORY / source).read_text("utf-8") for name, source in PAGES.items()}
    for path in (REPOSITORY / "course_code").rglob("*.py"):
        files[path.relative_to(REPOSITORY).as_posix()] = path.read_bytes()
    return start_server(build_course({**files, "docs/ties.md": TIES}))


@pytest.fixture
def show(server, new_page):
    def show(name, path="", **options):
        page = new_page(**options)
        page.goto(server.url + path)
        return Exercise(page, name)

    return show


class Exercise:
    def __init__(self, page, name):
        self.page, self.element = page, page.locator(f"#{name}")
        self.feedback = self.part("feedback")
        self.fields = self.element.get_by_role("textbox")

    def part(self, name):
        return self.element.locator(f'[data-part="{name}"]')

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def answer(self, *texts):
        for position, text in enumerate(texts):
            self.fields.nth(position).fill(text)
        self.press("Kontrol et")

    def choose(self, *names):
        for name in names:
            self.element.get_by_label(name).check()
        self.press("Kontrol et")

    def tile(self, group, text):
        tiles = self.element.get_by_role("group", name=group).get_by_role("button")
        return tiles.filter(has_text=re.compile(f"^{re.escape(text)}")).first

    def expect_right(self):
        expect(self.feedback).to_have_attribute("data-tone", "right")
        assert self.snapshot()["solved"]

    def expect_wrong(self, text):
        expect(self.feedback).to_contain_text(text)
        expect(self.feedback).to_have_attribute("data-tone", "wrong")

    def snapshot(self):
        return self.element.evaluate("element => element.ready.then(() => element.snapshot())")

    def restore(self, snapshot):
        restore = "(element, saved) => element.ready.then(() => element.restore(saved))"
        return self.element.evaluate(restore, snapshot)


def python_requests(server, since):
    return [path for path, _ in server.requests[since:] if re.search(PYTHON, path)]


def test_a_number_is_read_as_a_student_means_it(show, server):
    since = len(server.requests)
    exercise = show("manual-dice")
    exercise.answer("1/11")
    exercise.expect_wrong("not equally likely")
    assert not exercise.snapshot()["solved"]
    for typed, message in [("11,1", "% işaretini"), ("0,12", "Çok yakın"), ("0,5", "tutmuyor")]:
        exercise.answer(typed)
        exercise.expect_wrong(message)
    for typed, message in [("1.111", "1,111 yazın"), ("<b>x", "“<b>x”"), ("", "Önce bir")]:
        exercise.answer(typed)
        expect(exercise.feedback).to_contain_text(message)
        expect(exercise.feedback).to_have_attribute("data-tone", "neutral")
    for typed in ["0,111", "0.11", "1/9", "%11,1"]:
        exercise.fields.fill(typed)
        expect(exercise.feedback).to_be_empty()
        exercise.fields.press("Enter")
        exercise.expect_right()
    Exercise(exercise.page, "manual-sums").choose("0.25")
    assert python_requests(server, since) == []


def test_several_fields_are_marked_one_by_one(show):
    exercise = show("problem-1", "problemler/")
    exercise.answer("1/2", "0,6", "%33,3", "0.6")
    exercise.expect_wrong("4 yanıtın 3 tanesi doğru")
    exercise.expect_wrong("bu PPV olur")
    expect(exercise.element.locator('[aria-invalid="true"]')).to_have_accessible_name("TPR")
    exercise.answer("1/2", "0,75")
    exercise.expect_right()


def test_both_sides_of_a_tie_are_right(show):
    choice = show("any", "ties/")
    choice.choose("bir")
    choice.expect_wrong("Bu küçük.")
    for name, reason in [("iki", "Biri bu."), ("dördün", "Öbürü bu.")]:
        choice.choose(name)
        choice.expect_right()
        expect(choice.feedback).to_contain_text(reason)
    bound = Exercise(choice.page, "also")
    bound.answer("8")
    bound.expect_right()
    expect(bound.feedback).to_contain_text("sekiz de yeter")


def test_multiple_choice_needs_every_right_choice_and_no_other(show):
    exercise = show("problem-6", "problemler/")
    exercise.choose("İlk turda", "m4'ü alırsa")
    exercise.expect_wrong("İşaretlemediğiniz")
    exercise.choose("EF1'dir", "m3'ü alırsa")
    exercise.expect_wrong("Kendi payına 6, Ayşe'ninkine 10")
    exercise.element.get_by_label("m3'ü alırsa").uncheck()
    exercise.choose()
    exercise.expect_right()


def test_hints_come_one_at_a_time_and_the_solution_when_asked(show):
    exercise = show("problem-1", "problemler/")
    hints = exercise.part("hint").filter(visible=True)
    for count in (0, 1):
        expect(hints).to_have_count(count)
        exercise.press("İpucu")
    expect(hints).to_have_count(2)
    expect(exercise.button("İpucu")).to_be_disabled()
    expect(exercise.part("solution")).to_be_hidden()
    exercise.press("Çözümü göster")
    expect(exercise.part("solution")).to_contain_text("1/3 ≈ 0,333", use_inner_text=True)
    exercise.press("Çözümü gizle")
    expect(exercise.part("solution")).to_be_hidden()
    assert exercise.snapshot() is None


def test_the_solution_can_be_read_without_javascript(show):
    exercise = show("manual-clamp", java_script_enabled=False)
    expect(exercise.part("answer").get_by_text("return x")).to_be_visible()
    answer = exercise.part("solution").get_by_text("max(0, min(x, 1))")
    expect(answer).to_be_hidden()
    exercise.part("solution").locator("summary").click()
    expect(answer).to_be_visible()


def test_predicting_the_output(show):
    exercise = show("manual-alias")
    for typed, message in [
        ("[1]", "does not copy"),
        ("[2]", "1. satır"),
        ("[1,2]\n3", "çok satır"),
    ]:
        exercise.answer(typed)
        exercise.expect_wrong(message)
    exercise.answer("[1,2] ")
    exercise.expect_right()


def test_a_trace_goes_only_as_far_as_the_predictions(show):
    exercise = show("manual-total")
    variables = exercise.part("variables")
    expect(exercise.button("İleri")).to_be_disabled()
    expect(exercise.fields).to_have_count(1)
    expect(variables).not_to_contain_text("9")
    exercise.answer("9")
    expect(variables).to_contain_text("9")
    expect(exercise.fields.nth(1)).to_be_focused()
    exercise.page.keyboard.type("16\n")
    exercise.expect_wrong("keeps what was there")
    expect(variables).not_to_contain_text("25")
    assert not exercise.snapshot()["solved"]
    exercise.fields.nth(1).fill("25")
    exercise.answer()
    exercise.expect_right()
    expect(variables).to_contain_text("25")


def test_an_open_answer_is_compared_with_the_model(show):
    exercise = show("manual-largest")
    exercise.answer("")
    expect(exercise.part("solution")).to_be_hidden()
    exercise.answer("Bir eklerim.")
    expect(exercise.part("solution")).to_be_visible()
    exercise.element.get_by_label("arbitrary").check()
    assert not exercise.snapshot()["solved"]
    exercise.element.get_by_label("larger one").check()
    exercise.expect_right()


def test_a_failed_test_opens_that_call_in_the_stepper(show, server):
    since = len(server.requests)
    exercise = show("manual-clamp")
    exercise.answer("def clamp(y):\n    low = y if y < 1 else 1\n    return low")
    exercise.expect_wrong("Only the upper end")
    exercise.expect_wrong("3/4")
    for part, text in [("call", "clamp(-1)"), ("expected", "0"), ("actual", "-1")]:
        expect(exercise.part(part)).to_have_text(text)
    exercise.press("Adım adım izle")
    expect(exercise.part("variables")).to_contain_text(re.compile(r"y\s*-1"))
    exercise.press("İleri")
    expect(exercise.part("variables")).to_contain_text(re.compile(r"low\s*-1"))
    exercise.answer(CLAMP)
    exercise.expect_right()
    expect(exercise.part("variables")).to_have_count(0)
    assert python_requests(server, since)


def test_code_that_breaks_is_explained_and_the_next_check_works(show):
    exercise = show("manual-clamp")
    for code, message in [
        ("def clamp(x)\n    return x", "SyntaxError"),
        ("def clamp(x):\n    print(x)", "değer döndürmedi"),
        ("def clamp(x):\n    return '<img src=x>'", "'<img src=x>'"),
        ("print(input())", "testler girdi vermiyor"),
        ("def clamp(x):\n    while True: pass", "bir türlü bitmedi"),
    ]:
        exercise.answer(code)
        exercise.expect_wrong(message)
    exercise.press("Adım adım izle")
    expect(exercise.part("variables")).to_contain_text("0.5")
    exercise.answer("def clamp(x):\n    return sum(range(10**12))")
    exercise.press("Durdur")
    expect(exercise.feedback).to_have_text("Durduruldu.")
    exercise.answer(CLAMP)
    exercise.expect_right()


@pytest.mark.parametrize("hang", ["sum(range(10**12))", "sum(__import__('itertools').count())"])
def test_a_test_that_hangs_in_a_built_in_call_is_named_and_leaves_the_others(show, hang):
    exercise = show("manual-clamp")
    exercise.answer(f"def clamp(x):\n    return {hang} if x == 2 else sorted([0, x, 1])[1]")
    expect(exercise.feedback).to_contain_text("3/4", timeout=60_000)
    exercise.expect_wrong("bir türlü bitmedi")
    expect(exercise.part("call")).to_have_text("clamp(2)")


def test_going_back_to_the_starter_can_be_undone(show):
    exercise = show("manual-clamp")
    assert exercise.restore({"kind": "code", "answer": CLAMP, "solved": False})
    expect(exercise.fields).to_contain_text("sorted")
    exercise.answer()
    exercise.expect_right()
    exercise.press("Başlangıç koduna dön")
    expect(exercise.fields).not_to_contain_text("sorted")
    exercise.page.keyboard.press("ControlOrMeta+z")
    assert exercise.snapshot()["text"] == CLAMP


def test_the_editor_loads_on_a_tap_and_keeps_the_size_and_the_cursor(show, server):
    since = len(server.requests)
    exercise = show("manual-clamp", **PHONE)
    frame = exercise.element.locator(".kz-editor")
    frame.scroll_into_view_if_needed()
    before = frame.bounding_box()
    assert not [name for name, _ in server.requests[since:] if "editor" in name]
    exercise.fields.tap(position={"x": before["width"] - 20, "y": 18})  # after the first line
    expect(exercise.element.locator(".cm-content")).to_be_focused()
    assert frame.bounding_box()["height"] == pytest.approx(before["height"], abs=1)
    exercise.page.keyboard.type("#")
    assert exercise.snapshot()["text"].startswith("def clamp(x):#\n")


def test_what_is_typed_before_the_editor_comes_is_kept(server, page):
    held = []
    page.route("**/editor-*.js", lambda route: held.append(route))
    page.goto(server.url)
    exercise = Exercise(page, "manual-clamp")
    with page.expect_request("**/editor-*.js"):
        exercise.fields.fill("x = ")
    assert exercise.snapshot()["text"] == "x = "
    page.unroute("**/editor-*.js")  # lets the held request go on
    expect(exercise.element.locator(".cm-content")).to_be_focused()
    page.keyboard.type("1")
    assert exercise.snapshot()["text"] == "x = 1"


def test_parsons_by_touch(show):
    exercise = show("manual-evens", **PHONE)
    for text, tool in zip(EVENS, [None, "artır", None, "artır", None], strict=True):
        exercise.tile("Satırlar", text).tap()
        if tool:
            exercise.button(f"Girintiyi {tool}").tap()
    exercise.answer()
    exercise.expect_wrong("evens([2, 1, 4])")
    exercise.tile("Programınız", "return").tap()
    exercise.button("Girintiyi azalt").tap()
    exercise.answer()
    exercise.expect_right()


def test_parsons_by_keyboard(show):
    exercise = show("manual-evens")
    keys = exercise.page.keyboard
    tiles = exercise.element.get_by_role("group", name="Satırlar").get_by_role("button")
    tiles.first.focus()
    for _ in range(6):
        keys.press("Enter")
    for text, depth in reversed(list(zip(EVENS, [0, 1, 1, 2, 1], strict=True))):
        exercise.tile("Programınız", text).focus()
        for key in ["ArrowUp"] * 5 + ["ArrowRight"] * depth:
            keys.press(key)
    exercise.answer()
    exercise.expect_wrong("each odd number")
    exercise.element.get_by_role("group", name="Programınız").get_by_role("button").last.focus()
    keys.press("Delete")
    expect(tiles).to_have_count(1)
    exercise.answer()
    exercise.expect_right()


def test_a_parsons_line_can_be_dragged(show):
    exercise = show("manual-evens")
    for text in ("count = 0", "def evens"):
        exercise.tile("Satırlar", text).click()
    exercise.tile("Programınız", "count = 0").hover()
    box = exercise.tile("Programınız", "def").bounding_box()
    mouse = exercise.page.mouse
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2 + 35, box["y"] + box["height"] - 2, steps=5)
    mouse.up()
    assert exercise.snapshot()["text"] == "def evens(numbers):\n    count = 0"


def test_new_numbers_reach_the_question_answer_and_formula(show):
    exercise = show("manual-average")
    question = exercise.part("question")

    def numbers():
        return [int(number) for number in re.findall(r"\d+", question.inner_text())]

    for times in (1, 2):
        exercise.answer(str(sum(numbers())))
        exercise.expect_wrong("That is the sum")
        exercise.answer(f"{sum(numbers())}/2")
        exercise.expect_right()
        exercise.answer()
        assert exercise.snapshot()["practice"]["times"] == times
        before = question.inner_text()
        exercise.press("Yeni sayılar")
        expect(question).not_to_have_text(before)
        expect(exercise.fields).to_have_value("")
    expect(exercise.part("solution").locator("mfrac")).to_have_text("{}+{}2".format(*numbers()))
    other = show("manual-average")
    assert other.restore(exercise.snapshot())
    expect(other.part("question")).to_have_text(question.inner_text())
    other.answer(f"{sum(numbers())}/2")
    other.expect_right()


def test_a_saved_deal_brings_its_numbers_but_not_its_key(show):
    exercise = show("manual-average")
    total = sum(map(int, re.findall(r"\d+", exercise.part("question").inner_text())))
    exercise.fields.fill(str(total))
    saved = exercise.snapshot()
    saved["practice"]["deal"]["fields"][0]["targets"][0]["high"] = total
    assert exercise.restore(saved)
    exercise.answer()
    exercise.expect_wrong("")
    del saved["practice"]["deal"]["values"]["a"]
    assert not exercise.restore(saved)


def test_on_paper_there_is_the_students_code_and_only_the_open_help(show):
    exercise = show("manual-clamp")
    exercise.fields.fill(CLAMP)
    exercise.page.emulate_media(media="print")
    expect(exercise.part("answer")).to_have_text(CLAMP, use_inner_text=True)
    expect(exercise.part("solution")).to_be_hidden()
    exercise.part("solution").evaluate("part => part.open = true")
    expect(exercise.part("solution")).to_be_visible()


def test_work_on_every_kind_is_restored_without_python(show, server):
    page = show("manual-dice").page
    page.evaluate("""() => {
        window.changed = new Set();
        document.addEventListener("kodizi-change", ({ target }) => changed.add(target.id));
    }""")
    names = page.locator("kodizi-exercise").evaluate_all("all => all.map(({ id }) => id)")
    first = {name.removeprefix("manual-"): Exercise(page, name) for name in names}
    assert [each.snapshot() for each in first.values()] == [None] * 8
    for name, text in [("dice", "1/9"), ("average", "3"), ("alias", "[1]"), ("total", "9")]:
        first[name].answer(text)
    first["largest"].fields.fill("Çünkü")
    first["clamp"].fields.fill(CLAMP)
    first["sums"].choose("0.25")
    first["evens"].tile("Satırlar", "def").click()
    assert page.evaluate("[...changed].sort()") == sorted(names)
    saved = {name: each.snapshot() for name, each in first.items()}
    assert saved["dice"]["text"] == "Probability: 1/9"
    assert saved["sums"]["text"] == "0.25 + 0.5 == 0.75"
    page.close()

    page = show("manual-dice").page
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for name, snapshot in saved.items():
        exercise = Exercise(page, f"manual-{name}")
        assert exercise.restore(snapshot)
        for damage in [{"answer": 7}, {"answer": [[99, 0]]}, {"kind": "x"}, {"solved": "evet"}]:
            assert not exercise.restore(snapshot | damage)
        assert not exercise.restore("metin")
        assert exercise.snapshot() == snapshot
    expect(Exercise(page, "manual-clamp").fields).to_contain_text("sorted")
    expect(page.get_by_text("Çözüldü", exact=True).filter(visible=True)).to_have_count(2)
    for name in names:
        assert Exercise(page, name).restore(None)
        assert Exercise(page, name).snapshot() is None
    assert [url for url in asked if re.search(PYTHON, url)] == []


def test_the_chapters_answers_agree_with_its_answer_key(show):
    page = show("problem-1", "problemler/").page
    for name, answers in {
        "problem-1": ["0,5", "0,75", "0,333", "0,6"],
        "problem-3": ["0,15"],
        "problem-4": ["0,66", "2/3", "1/3"],
        "alistirma-1": ["0,4", "0,608"],
        "alistirma-2": ["0,625", "0,75", "9"],
        "alistirma-4": ["0,6", "1"],
        "alistirma-5": ["18", "0,22"],
    }.items():
        Exercise(page, name).answer(*answers)
        Exercise(page, name).expect_right()
    for name, choice in [("problem-2", "Demografik"), ("alistirma-3", "Ali'ye")]:
        Exercise(page, name).choose(choice)
        Exercise(page, name).expect_right()


@pytest.mark.parametrize(("scheme", "device"), [("light", PHONE), ("dark", {})])
@pytest.mark.parametrize("path", ["", "problemler/", "calisma/"])
def test_axe_finds_no_violation_with_everything_open(show, path, scheme, device):
    page = show("", path, color_scheme=scheme, reduced_motion="reduce", **device).page
    for name in page.locator("kodizi-exercise").evaluate_all("all => all.map(({ id }) => id)"):
        exercise = Exercise(page, name)
        kind = exercise.element.get_attribute("data-kind")
        if kind == "choice":
            exercise.element.locator("input").nth(1).check()
        if kind == "parsons":
            exercise.tile("Satırlar", "def").click()
        elif kind == "code":
            expect(exercise.fields).to_be_visible()
        else:
            exercise.answer(*["0,5"] * (kind != "choice"))
    page.locator("kodizi-exercise details").evaluate_all("all => all.map(d => d.open = true)")
    page.evaluate("scrollTo(0, 0)")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation_in_a_report_and_its_trace(show, scheme):
    exercise = show("manual-clamp", color_scheme=scheme, reduced_motion="reduce")
    exercise.answer("def clamp(x):\n    return x / 0")
    exercise.press("Adım adım izle")
    expect(exercise.part("variables")).to_be_visible()
    exercise.page.evaluate("scrollTo(0, 0)")
    assert violations(exercise.page) == []
