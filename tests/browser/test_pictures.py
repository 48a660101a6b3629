"""The pictures of a trace, as a reader sees them."""

import re

import pytest
from playwright.sync_api import expect

from browser.trace_pages import TraceView, fence
from support.browser import PHONE, violations
from support.pictures import GALLERY, STYLES
from support.slides import open_slides

OWN = {
    "alias": "a = [1, 2]\nb = a\nb.append(3)\nb = [1, 2, 3]\nb[0] = 0",
    "far": "xs = list(range(9000))\nfor i in range(3):\n    xs[i * 2000 + 999] = -1",
    "plain": "x = 1\nif x > 2:\n    x = 0",
    "noted": r"""
#: @setup from kodizi.kit.table import table
side = 3  #: `side` is **{"<i>"}**, so $A = {side}^2$.
area = side * side  #: @draw table([["area", area]])
print("done")
""",
    "printed": "from kodizi.kit.table import table\nprint(table([['pay', 7]]))\nprint('<b>x</b>')",
    "lines": "xs = [0] * 8\nfor i in range(8):\n    xs[i] = i\n    print(i)",
}
PROGRAMS = GALLERY | STYLES | OWN
PLACES = """(svg) => Object.fromEntries([...svg.querySelectorAll(".kz-item")].map((item) => {
    const { x, y } = item.querySelector("rect").getBoundingClientRect();
    return [item.textContent, [Math.round(x), Math.round(y + scrollY)]];
}))"""


@pytest.fixture(scope="module")
def url(build_course, serve):
    def page(code):
        ending = "" if "# Expected" in code else "\n# Output varies"
        head = "---\nhide: [navigation]\nslides: true\n---\n# İz\n\n## Kod\n\n"
        return head + fence(code + ending)

    pages = {f"docs/{name}.md": page(code) for name, code in PROGRAMS.items()}
    return serve(build_course(pages | {"docs/index.md": "# Giriş\n"}))


class Pictures(TraceView):
    def picture(self, kind):
        return self.element.locator(f'[data-picture="{kind}"]')

    def marked(self, mark):
        return self.part("pictures").locator(f".kz-item[data-{mark}]")

    def to_line(self, line, visit=1):
        self.go(0)
        self.element.evaluate(
            """async (trace, [line, visit]) => {
                await trace.ready;
                const steps = [...trace.stepper.timeline.steps.entries()];
                trace.step = steps.filter(([, step]) => step.line === line)[visit - 1][0];
            }""",
            [line, visit],
        )

    def points_at(self, name):
        """The text of the cell or node that is nearest to a pointer's tip."""
        return self.element.locator(f'[data-pointer="{name}"]').evaluate("""(pointer) => {
            const tip = pointer.querySelector("path").getBoundingClientRect();
            const distance = (item) => {
                const box = item.querySelector("rect").getBoundingClientRect();
                return Math.hypot(box.x + box.width / 2 - tip.x, box.y + box.height / 2 - tip.y);
            };
            const items = [...pointer.closest("svg").querySelectorAll(".kz-item")];
            return items.sort((a, b) => distance(a) - distance(b))[0].textContent;
        }""")


@pytest.fixture
def show(url, new_page):
    def open_page(name, reduced_motion="reduce", **device):
        page = new_page(reduced_motion=reduced_motion, **device)
        page.goto(f"{url}{name}/")
        return Pictures(page)

    return open_page


def test_a_search_shows_its_pointers_the_cell_that_it_read_and_its_test(show):
    trace = show("binary-search")
    trace.to_line(7)
    assert [trace.points_at(name) for name in ("lo", "mid", "hi")] == ["3", "31", "90"]
    expect(trace.marked("read")).to_have_text(["31"])
    expect(trace.part("note")).to_have_text("31 < 57 doğru; bu dala giriliyor.")
    spoken = re.compile(r"items\. 0: 3; .* 4: 31 \(okundu\); .*mid şurada: 4")
    expect(trace.picture("cells").get_by_role("img")).to_have_accessible_name(spoken)


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", 2), ("reduce", 0)])
def test_a_swap_is_marked_and_glides_unless_motion_is_unwanted(show, motion, glides):
    trace = show("sort", reduced_motion=motion)
    trace.to_line(4)
    moving = trace.element.evaluate("""(trace) => {
        trace.step++;
        return trace.querySelector("[data-picture]").getAnimations({ subtree: true }).length;
    }""")
    expect(trace.marked("changed")).to_have_text(["3", "7"])
    assert moving == glides


@pytest.mark.parametrize(
    ("name", "kind", "line"), [("reversal", "chain", 6), ("tree", "tree", 6), ("graph", "graph", 6)]
)
def test_nodes_keep_their_places(show, name, kind, line):
    trace = show(name)
    trace.to_line(line)
    first, last = (int(trace.scrubber.input_value()), int(trace.scrubber.get_attribute("max")))
    seen = {}
    for step in range(first, last + 1):
        trace.element.evaluate("(trace, step) => { trace.step = step; }", step)
        for label, place in trace.picture(kind).evaluate(PLACES).items():
            assert not label.strip() or seen.setdefault(label, place) == place, (step, label)
    assert len(seen) >= 4


def test_a_rotation_is_drawn_as_it_is_and_then_settles(show):
    trace = show("parent_rotation")
    trace.to_line(8)
    before = trace.picture("tree").evaluate(PLACES)
    trace.to_line(12)
    assert trace.picture("tree").evaluate(PLACES) == before
    spoken = re.compile(r"2, a → 1, b → 6 \(değişti\).* 4, a → 3, b → 5")
    expect(trace.picture("tree").get_by_role("img")).to_have_accessible_name(spoken)
    trace.press("Son adım")
    after = trace.picture("tree").evaluate(PLACES)
    assert after["2"][1] < after["6"][1] < after["4"][1] < after["5"][1]


def test_every_step_looks_the_same_however_it_was_reached(url, new_page):
    page = new_page()
    for name in GALLERY | STYLES:
        page.goto(f"{url}{name}/")
        trace = Pictures(page)
        trace.go(0)
        differing = trace.element.evaluate("""async (trace) => {
            await trace.ready;
            const pane = trace.querySelector('[data-part="pictures"]');
            const at = (step) => { trace.step = step; return pane.innerHTML; };
            const steps = [...trace.stepper.timeline.steps.keys()];
            const forward = steps.map(at);
            if (!forward.some((html) => html.includes("data-picture"))) return "no picture";
            if (forward.some((html) => /NaN|undefined/.test(html))) return "a hole";
            return steps.map((n) => (n * 37) % steps.length).filter((n) => at(n) !== forward[n]);
        }""")
        assert differing == [], name


def test_a_table_marks_what_a_step_read_and_changed_and_the_loop_table_the_difference(show):
    trace = show("table")
    trace.to_line(4, visit=7)
    expect(trace.marked("changed")).to_have_text(["10"])
    assert sorted(trace.marked("read").all_text_contents()) == ["4", "6"]
    expect(trace.part("history").locator("tbody tr").last).to_have_text("33[2][3] = 10")


def test_calls_show_their_arguments_and_results_so_far(show):
    trace = show("recursion")
    trace.to_line(4)
    calls = ["fib(5)", "fib(4)", "fib(3)", "fib(2)→ 1", "fib(1)→ 1", "fib(0)→ 0"]
    expect(trace.picture("calls").locator(".kz-item")).to_have_text(calls)


def test_a_graph_shows_where_the_search_is(show):
    trace = show("graph")
    trace.to_line(10, visit=2)
    assert (trace.points_at("node"), trace.points_at("other")) == ("A", "C")
    expect(trace.picture("graph").locator(".kz-edge[data-read]")).to_have_count(1)
    expect(trace.picture("graph").locator(".kz-filled")).to_have_text(["A", "B"])


def test_a_long_list_shows_the_work_and_counts_the_rest(show):
    trace = show("far")
    trace.to_line(3, visit=3)
    expect(trace.marked("changed")).to_have_text(["-1"])
    expect(trace.picture("cells")).to_contain_text("4999")
    expect(trace.part("pictures")).to_contain_text(re.compile(r"89\d\d tanesi gösterilmiyor"))


def test_two_names_for_one_list_share_a_picture_that_can_become_text(show):
    trace = show("alias")
    trace.to_line(3)
    expect(trace.picture("cells")).to_have_count(1)
    trace.press("Metin: a = b")
    expect(trace.picture("cells")).to_have_count(0)
    expect(trace.part("variables").locator("[data-object]")).to_contain_text("[1, 2, 3]")
    trace.press("Şekil: a = b")
    trace.press("Son adım")
    expect(trace.picture("cells")).to_have_count(2)


def test_code_for_pictures_loads_only_where_it_is_needed(url, new_page):
    def fetched(name):
        page, names = new_page(), set()
        page.on("request", lambda request: names.add(request.url.rpartition("/")[2].split("-")[0]))
        page.goto(f"{url}{name}/")
        Pictures(page).to_line(1)
        return names & {"board", "graph", "purify.es", "pyodide", "python"}

    assert [fetched(name) for name in ("plain", "sort", "dijkstra", "noted")] == [
        set(),
        {"board"},
        {"board", "graph"},
        {"board"},
    ]


def test_rich_notes_drawings_and_pictures_outlast_an_edit(show):
    trace = show("noted")

    def check(side):
        trace.to_line(1)
        expect(trace.part("note").locator("code, strong, msup")).to_have_text(
            ["side", "<i>", f"{side}2"]
        )
        expect(trace.picture("own")).to_have_count(0)
        trace.press("Son adım")
        expect(trace.picture("own").get_by_role("cell")).to_have_text(str(side * side))

    check(3)
    trace.run('side = 5\narea = side * side\nprint("done")')
    check(5)
    trace.run(GALLERY["reversal"])
    expect(trace.picture("chain").locator(".kz-item")).to_have_text(["4", "3", "2", "1"])


def test_a_printed_figure_is_drawn_and_a_students_markup_is_cleaned(show):
    trace = show("printed")
    trace.to_line(3)
    expect(trace.part("output").get_by_role("cell")).to_have_text("7")
    expect(trace.part("output")).to_contain_text("<b>x</b>")
    markup = '<img src="/x" onerror="window.ran = 1"><p style="background:url(/y)">kept</p>'
    trace.run(f"print('<div class=\"kz-table\">{markup}</div>')")
    drawn = trace.part("output").locator(".kz-table")
    assert drawn.inner_html() == "<img><p>kept</p>"


def test_on_a_slide_the_picture_is_largest_and_the_output_has_room(url, page):
    slide = open_slides(page, f"{url}lines/", "kod")
    trace = Pictures(page)
    trace.element = slide.locator("kodizi-trace")
    trace.press("Son adım")
    expect(trace.picture("cells")).to_be_visible()
    boxes = {
        name: trace.part(name).bounding_box()
        for name in ("pictures", "code", "variables", "output")
    }
    assert max(boxes, key=lambda name: boxes[name]["width"] * boxes[name]["height"]) == "pictures"
    line = trace.part("code").locator(".kz-listing > span").first.bounding_box()["height"]
    assert boxes["output"]["height"] >= 5 * line


@pytest.mark.parametrize(
    "device", [{"color_scheme": "light"}, PHONE | {"color_scheme": "dark"}], ids=["desk", "phone"]
)
def test_axe_finds_no_violation(show, device):
    for name, line in [("dijkstra", 16), ("merge_sort", 4), ("noted", 2)]:
        trace = show(name, **device)
        trace.to_line(line)
        assert violations(trace.page) == []
