"""From a click to the redraw, in the game and in each lab."""

import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import urlencode

from environment import ROOT
from playwright.sync_api import Page

from benchmarks.bench import Bench
from benchmarks.browser import new_profile, serving
from benchmarks.course import OURS, Course
from benchmarks.table import Row

APPS = {
    "oyun": "oyun/uygulama.py",
    **{lab: f"laboratuvar/{lab}.py" for lab in ("esikler", "pasta", "strateji", "geri_besleme")},
}
IDLE = "kodizi-app:not([data-busy])"
WATCH = """() => {
  const app = document.querySelector("kodizi-app");
  let begin;
  window.redraws = [];
  for (const type of ["click", "input"]) {
    app.addEventListener(type, () => { begin = performance.now(); }, true);
  }
  new MutationObserver(() => {
    if (app.hasAttribute("data-busy")) begin ??= performance.now();
    else if (begin) {
      app.offsetHeight; // layout is part of the redraw
      redraws.push(performance.now() - begin);
      begin = undefined;
    }
  }).observe(app, { attributeFilter: ["data-busy"] });
}"""


def _press(page: Page, *names: str) -> None:
    for name in names:
        page.locator(IDLE).get_by_role("button", name=name, exact=True).click()


def _slide(page: Page, name: str, pattern: str) -> None:
    for digit in range(1, 10):
        page.locator(IDLE).get_by_role("slider", name=name, exact=True).fill(pattern.format(digit))


def _play(page: Page) -> None:
    """A hint, then a whole game. The last redraw holds the analysis."""
    _press(page, "İpucu")
    card, result = ".oy-sec:not([aria-disabled])", "[data-part=result]"
    while (
        page.wait_for_selector(f"{IDLE} :is({card}, {result})") and not page.locator(result).count()
    ):
        page.locator(card).first.click()


def _play_linked(page: Page) -> None:
    page.get_by_text("Oyunu · Kendi").wait_for()
    page.locator(IDLE).wait_for()
    page.evaluate("redraws = [0]")  # opening the link has started Python
    _play(page)


def _compas(page: Page) -> None:
    _press(page, "COMPAS")
    _slide(page, "Siyah: alt kura", "0.{}")


def _largest_cake(page: Page) -> None:
    people = page.locator(IDLE).get_by_role("combobox", name="Kişi", exact=True)
    people.select_option(label="4")
    _press(page, "Sona")
    _slide(page, "Çilek", "{}")


def _game_link(players: int, goods: int) -> str:
    sys.path.append(str(ROOT / "course_code"))
    from oyun.baglanti import baglanti_yaz
    from oyun.dagitim import rastgele_oyun
    from oyun.masa import Ayarlar, masa_kur

    settings = Ayarlar("kendi", "tek" if players == 2 else "birlikte", "stratejik")
    link = baglanti_yaz(masa_kur(settings, rastgele_oyun(1, goods, players)))
    return f"oyun/#{urlencode({'oyun.uygulama': link})}"


def _uses() -> Iterator[tuple[str, str, Callable[[Page], None]]]:
    yield "Game, the lecture's", "oyun/", _play
    for players, goods in [(2, 12), (3, 10), (4, 8), (4, 12)]:
        yield f"Game, {players} players and {goods} goods", _game_link(players, goods), _play_linked
    yield "Thresholds", "esikler/", partial(_slide, name="B: alt kura", pattern="0.{}")
    yield "Thresholds, COMPAS", "esikler/", _compas
    yield "Cake", "pasta/", lambda page: _press(page, *["İleri"] * 6)
    yield "Cake, 4 people", "pasta/", _largest_cake
    yield "Strategy", "strateji/", partial(_slide, name="Eşik", pattern="0.7{}")
    yield "Feedback", "geri_besleme/", partial(_slide, name="İlk kayıt: bölge 0", pattern="1{}")
    yield "Feedback, 99 days", "geri_besleme/", partial(_slide, name="Gün sayısı", pattern="9{}")


def measure(bench: Bench) -> Iterator[Row]:
    pages = {
        f"docs/{name}.md": f'# {name}\n\n```python exec="on" app="on" file="{file}"\n```\n'
        for name, file in APPS.items()
    }
    course = Course(bench.folder, {"mkdocs.yml": OURS, "docs/index.md": "# Ders\n", **pages})
    shutil.copytree(ROOT / "course_code", course.root / "course_code")
    course.build()
    with serving(course.site) as server, new_profile() as browser:
        for name, address, use in _uses():
            page = browser.new_page()
            page.goto(server.url + address)
            page.wait_for_function("!!customElements.get('kodizi-app')")
            page.evaluate(WATCH)
            use(page)
            page.locator(IDLE).wait_for()
            _, *times = page.evaluate("redraws")  # the first one waits for Python to start
            page.evaluate("localStorage.clear()")
            page.close()
            yield Row(f"{name}: click to redraw", times, unit="ms")
            yield Row(f"{name}: the slowest click", [max(times)], unit="ms")
