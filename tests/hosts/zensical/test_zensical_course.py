"""This repository's course, built by Zensical, in Chromium."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

REPOSITORY = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """From a copy, because Zensical builds only inside the course's own folder."""
    root = tmp_path_factory.mktemp("zensical") / "course"
    generated = shutil.ignore_patterns(".*", "site", "node_modules", "__pycache__", "src")
    shutil.copytree(REPOSITORY, root, ignore=generated)
    command = [sys.executable, "-m", "zensical", "build", "--strict"]
    built = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", timeout=900)
    assert built.returncode == 0, built.stdout + built.stderr
    return root / "site"


@pytest.fixture(scope="module")
def url(site, serve):
    return serve(site)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def test_it_has_the_widgets_and_formulas_that_mkdocs_gives(site, own_site):
    def contents(page):
        return re.findall(r"<(kodizi-\w+|math)\b", page.read_text("utf-8"))

    pages = [page.relative_to(site) for page in site.rglob("index.html")]
    assert len(pages) == len([*(REPOSITORY / "docs").rglob("*.md")])
    for page in pages:
        assert contents(site / page) == contents(own_site / page), page


def test_a_trace_steps_and_runs_an_edit(page, url):
    page.goto(url + "bolum11/olcutler/")
    trace = page.locator("kodizi-trace")
    button(trace, "İleri").click()
    expect(trace.locator('[data-part="counter"]')).to_contain_text(re.compile(r"\b2 /"))
    button(trace, "Düzenle").click()
    trace.get_by_role("textbox").fill("from bolum11 import veri\nprint(len(veri.IKI_GRUP), 'grup')")
    button(trace, "Çalıştır").click()
    expect(trace.locator('[data-part="output"]')).to_have_text("2 grup")


def test_a_reveal_advances_after_instant_navigation(page, url):
    page.goto(url + "bolum11/")
    page.locator(".md-sidebar--primary a[href$='olcutler/']").click()
    page.wait_for_url("**/olcutler/")
    reveal = page.locator("kodizi-steps").filter(has_text="Puanlardan matrislere")
    button(reveal, "İleri").click()
    expect(reveal.locator('[data-part="step"]').nth(1)).to_have_attribute("data-state", "current")


def test_an_exercise_gives_its_feedback(page, url):
    page.goto(url + "bolum11/olcutler/")
    exercise = page.locator("kodizi-exercise").filter(has_text="Yeni bir grup")
    exercise.get_by_role("radio", name="Fırsat eşitliği").check()
    button(exercise, "Kontrol et").click()
    expect(exercise.locator('[data-part="feedback"]')).to_contain_text("Doğru")


def test_the_game_plays(page, url):
    page.goto(url + "bolum11/oyun/")
    game = page.locator("kodizi-app:defined")
    button(game, "Pasta").click()
    button(game, "Kulaklık").click()
    expect(game.locator('[data-part="score"]')).to_have_text(re.compile(r"\b8\b.*\b10\b", re.S))
