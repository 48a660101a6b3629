"""On a small phone, every step of a trace can be followed without scrolling the page."""

import pytest
from playwright.sync_api import expect

from browser.trace_pages import PROGRAMS, PYTHON_MS, TraceView, fence
from support.pictures import GALLERY, REPOSITORY, STYLES

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CHAPTER = {
    path.stem: path.read_text("utf-8")
    for path in sorted((REPOSITORY / "course_code" / "bolum11").glob("*.py"))
    if "#:" in path.read_text("utf-8")
}
TRACES = CHAPTER | GALLERY | STYLES
TITLE = "Değer sorgularıyla bir pastanın kesim noktasını bulmak"
TAIL = "\nSonra.\n" * 20
# Seen means that the reader's finger would touch it: no pane, bar or button hides it.
WALK = """async (trace) => {
    await trace.ready;
    trace.scrollIntoView();
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const isSeen = (part, only = part) => {
        const box = only.getBoundingClientRect();
        const inset = Math.min(4, box.height / 2);
        const x = box.left + Math.min(box.width / 2, 20);
        return [box.top + inset, box.bottom - inset].every(
            (y) => part.contains(document.elementFromPoint(x, y)));
    };
    const isWhole = (part) => isSeen(part) && part.scrollHeight <= part.clientHeight + 1;
    const all = (selector) => [...trace.querySelectorAll(selector)];
    const forward = trace.querySelector('[data-command="forward"]');
    const place = () => `${scrollY} ${JSON.stringify(forward.getBoundingClientRect())}`;
    const [start, faults] = [place(), []];
    for (let step = 0; step <= trace.stepper.timeline.last; step++) {
        trace.step = step;
        const note = trace.querySelector('[data-part="note"]');
        const variables = trace.querySelector('[data-part="variables"]');
        const output = trace.querySelector('[data-part="output"]');
        const rows = all('[data-part="variables"] [data-current] > [data-changed]');
        const drawn = all('[data-picture]:not([data-picture="calls"]) [data-changed]');
        const inPicture = (mark) => isSeen(mark.closest('[data-part="pictures"]'), mark);
        const printed = all('[data-part="output"] mark').map((mark) => {
            const range = new Range();
            range.selectNodeContents(mark);
            const lines = [...range.getClientRects()].filter(({ width }) => width);
            return { getBoundingClientRect: () => lines.at(-1) };
        }).filter((line) => line.getBoundingClientRect());
        const seen = {
            title: all(".kz-trace-title").every(isWhole),
            line: all('[data-part="code"] [aria-current]').every((line) => isSeen(line)),
            note: isWhole(note),
            button: isSeen(forward) && place() === start,
            variables: rows.filter((row) => row.offsetHeight).every(
                (row) => isSeen(variables, row.querySelector("mark") ?? row.firstChild)),
            picture: !drawn.length || drawn.some(inPicture),
            output: printed.every((line) => isSeen(output, line)),
            width: document.documentElement.scrollWidth === innerWidth,
        };
        for (const part in seen) if (!seen[part]) faults.push(`step ${step}: ${part}`);
    }
    return faults;
}"""


@pytest.fixture(scope="module")
def url(build_course, serve):
    def page(code):
        ending = "" if "# Beklenen" in code or "# Expected" in code else "\n# Output varies"
        return "# İz\n\n" + "Önce.\n\n" * 20 + fence(code + ending, f' title="{TITLE}"') + TAIL

    pages = {f"docs/{name}.md": page(code) for name, code in TRACES.items()}
    pages["docs/input.md"] = "# İz\n\n" + fence(PROGRAMS["input"]) + TAIL
    code = (REPOSITORY / "course_code").rglob("*.py")
    files = {str(path.relative_to(REPOSITORY)): path.read_text("utf-8") for path in code}
    return serve(build_course(files | pages | {"docs/index.md": "# Giriş\n"}))


def test_the_chapter_and_the_gallery_are_all_here():
    assert (len(CHAPTER), len(GALLERY)) == (14, 7)
    assert len(STYLES) >= 20


@pytest.mark.parametrize("group", [CHAPTER, GALLERY, STYLES], ids=["chapter", "gallery", "styles"])
def test_every_step_fits_one_screen(url, new_page, group):
    page = new_page(reduced_motion="reduce", **SMALL_PHONE)
    faults = {}
    for name in group:
        page.goto(f"{url}{name}/")
        trace = TraceView(page)
        trace.go(0)
        faults[name] = trace.element.evaluate(WALK)
    assert {name: found for name, found in faults.items() if found} == {}


def test_a_question_comes_into_view_and_moves_no_button(url, new_page):
    page = new_page(**SMALL_PHONE)
    page.goto(f"{url}input/")
    trace = TraceView(page)
    trace.go(0)
    trace.element.evaluate("trace => trace.scrollIntoView()")
    before = trace.button("İleri").bounding_box()
    trace.press("Çalıştır")
    expect(trace.part("question")).to_be_in_viewport(ratio=0.99, timeout=PYTHON_MS)
    expect(trace.part("output")).to_be_in_viewport(ratio=0.9)
    assert trace.button("İleri").bounding_box() == before


def test_back_to_top_does_not_cover_the_buttons(url, new_page):
    page = new_page(**SMALL_PHONE)
    page.goto(f"{url}sort/")
    trace = TraceView(page)
    trace.go(0)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    trace.element.evaluate("trace => trace.scrollIntoView()")
    page.locator(".md-top").evaluate("button => button.hidden = false")
    expect(page.locator(".md-top")).to_be_hidden()
