"""An instructor's app through reloads, rebuilds, links and backups."""

import json

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, violations
from support.student import (
    COURSE,
    QUIZ,
    SAMPLES,
    app_fence,
    downloaded,
    load_backup,
    press,
    stored,
)

LINK = (SAMPLES / "app-link-1.txt").read_text().strip()
LINKED = "Level 9: a&b=ç #<"

# The browser's Python is not the build's, and takes these apart in its own way.
ASSORTED = """\
import collections, datetime, decimal, enum, fractions, random, re
from kodizi.kit.app import App
from kodizi.kit.controls import button, status
from kodizi.kit.html import tag

Suit = enum.Enum("Suit", "HEARTS")
Pair = collections.namedtuple("Pair", "a b")

def update(state, action):
    counts = collections.Counter("aab"), collections.defaultdict(list), collections.deque([1], 3)
    numbers = decimal.Decimal("1.5"), fractions.Fraction(1, 3), datetime.date(2026, 1, 2)
    return random.Random(1), Suit.HEARTS, Pair(counts, numbers), re.compile("a"), tag.b("x")

app = App(None, update, lambda s: (status(s and f"{s[0].random()} {s[1:]}"), button("Go", "go")))
"""


def course(code):
    return {
        "docs/index.md": f"# Quiz\n\n{app_fence(code)}## Rules\n",
        "docs/named.md": "# Named\n\n" + app_fence(code, 'id="sözcük"') + "## Rules\n",
        "docs/assorted.md": "# Assorted\n\n" + app_fence(ASSORTED),
        "docs/ilerleme.md": COURSE["docs/ilerleme.md"],
    }


@pytest.fixture(scope="module")
def quiz_site(build_course):
    return build_course(course(QUIZ))


@pytest.fixture
def server(quiz_site, start_server):
    return start_server(quiz_site)


def status(page):
    return page.locator('kodizi-app [data-part="view"]').get_by_role("status")


def add(page, word):
    page.get_by_label("Word").fill(word)
    press(page, "Add")
    expect(status(page)).to_contain_text(word)


def test_the_state_and_half_typed_text_survive_a_reload(page, server):
    page.goto(server.url)
    page.get_by_label("Word").fill("ca")
    page.reload()
    expect(page.get_by_label("Word")).to_have_value("ca")
    add(page, "cat")
    page.get_by_label("Word").fill("do")
    page.reload()
    expect(status(page)).to_have_text("Level 2: cat")
    expect(page.get_by_label("Word")).to_have_value("do")
    add(page, "dog")
    expect(status(page)).to_have_text("Level 3: cat dog")


def test_the_standard_librarys_values_survive_a_reload(page, server):
    page.goto(server.url + "assorted/")
    press(page, "Go")
    expect(status(page)).to_contain_text("HEARTS")
    before = status(page).inner_text()
    page.reload()
    expect(status(page)).to_have_text(before)


def test_starting_over_lasts_and_can_be_undone(page, server):
    page.goto(server.url)
    add(page, "cat")
    press(page, "Sıfırla")
    expect(status(page)).to_have_text("Level 1:")
    press(page, "Öncekine dön")
    expect(status(page)).to_have_text("Level 2: cat")
    press(page, "Sıfırla")
    page.reload()
    add(page, "dog")
    expect(status(page)).to_have_text("Level 2: dog")


def test_a_state_travels_in_a_backup_and_shows_on_the_progress_page(new_page, server):
    here, there = new_page(), new_page()
    here.goto(server.url)
    add(here, "cat")
    here.goto(server.url + "ilerleme/")
    backup = downloaded(here, here, "Yedeği indir").path().read_bytes()
    there.goto(server.url + "ilerleme/")
    load_backup(there, backup)
    there.locator('[data-part="entries"] summary', has_text="Quiz").click()
    expect(there.locator('[data-part="current"]')).to_contain_text("Level 2: cat")
    there.get_by_role("link", name="Derste aç").click()
    expect(status(there)).to_have_text("Level 2: cat")


def test_a_state_of_format_1_opens(page, server):
    page.goto(server.url + "ilerleme/")
    load_backup(page, (SAMPLES / "app-state-1.json").read_bytes())
    expect(page.locator('[data-notice="imported"]')).to_be_visible()
    page.goto(server.url + "named/")
    expect(status(page)).to_have_text("Level 2: cat")


def test_a_rebuild_keeps_a_state_that_fits_and_sets_aside_one_that_does_not(
    page, server, republish, build_course
):
    page.goto(server.url)
    add(page, "cat")
    grown = QUIZ.replace("set)\n", "set)\n    lives: int = 3\n").replace("}: ", "}/{quiz.lives} ")
    republish(build_course(course(grown)))
    expect(status(page)).to_have_text("Level 2/3 cat")
    add(page, "dog")
    republish(build_course(course(QUIZ.replace("Quiz", "Test"))))
    expect(page.locator('[data-notice="changed"]')).to_contain_text("baştan başladı")
    add(page, "emu")
    expect(status(page)).to_have_text("Level 2: emu")
    assert "dog" in json.dumps(stored(page))


def test_a_link_of_format_1_applies_once_and_keeps_what_it_replaced(page, server):
    page.goto(server.url + "named/")
    add(page, "cat")
    page.goto("about:blank")
    page.goto(server.url + "named/" + LINK)
    expect(status(page)).to_have_text(LINKED)
    assert "cat" in json.dumps(stored(page))
    add(page, "dog")
    page.locator(".md-sidebar--secondary").get_by_role("link", name="Rules").click()
    page.wait_for_url("**#rules")
    page.go_back()
    add(page, "emu")
    expect(status(page)).to_contain_text("Level 11")
    page.reload()
    expect(status(page)).to_contain_text("Level 11")


def test_two_tabs_show_one_state(page, server):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(server.url)
    add(page, "cat")
    expect(status(other)).to_have_text("Level 2: cat")


def test_a_state_waits_for_python_that_fails_to_load(page, server):
    page.goto(server.url)
    add(page, "cat")
    before = stored(page)
    # Not one of Python's own files, which the browser may have stored by now.
    page.context.route("**/running-*.js", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("button", name="Yeniden dene")).to_be_visible()
    assert stored(page) == before
    page.context.unroute("**/running-*.js")
    press(page, "Yeniden dene")
    expect(status(page)).to_have_text("Level 2: cat")


def test_the_saving_bar_is_accessible_on_a_phone(new_page, server):
    page = new_page(**PHONE, reduced_motion="reduce")
    page.goto(server.url + "named/")
    add(page, "cat")
    page.goto(server.url + "named/" + LINK)
    expect(page.get_by_role("button", name="Öncekine dön")).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
