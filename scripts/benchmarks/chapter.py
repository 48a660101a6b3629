"""The repository's own site: chapter 11 and the manual."""

import shutil
from collections.abc import Iterator
from functools import cache
from statistics import median

from environment import ROOT

from benchmarks.bench import Bench
from benchmarks.browser import in_page, new_profile, serving
from benchmarks.builds import warm_up
from benchmarks.course import Course
from benchmarks.table import Row
from support.reading import MOST_BYTES, addresses, read_and_step  # type: ignore[import-not-found]

SEARCH = """
const field = document.querySelector(".md-search__input");
const results = document.querySelector(".md-search-result__list");
const times = [];
for (const query of queries) {
  const before = results.textContent;
  const begin = performance.now();
  field.focus();
  field.value = query;
  field.dispatchEvent(new KeyboardEvent("keyup"));
  await until(() => results.querySelector("mark") && results.textContent !== before);
  times.push(performance.now() - begin);
  await painted();
}
return times;
"""
QUERIES = ["kalibrasyon", "kıskançlık", "taban oranı", "eşik", "pasta", "geri besleme"]


@cache
def own_course(bench: Bench) -> Course:
    """A copy, so that the repository's pages and its cache stay as they are."""
    course = Course(bench.folder, {"mkdocs.yml": (ROOT / "mkdocs.yml").read_text("utf-8")})
    for name in ("docs", "course_code"):
        shutil.copytree(ROOT / name, course.root / name)
    return course


def built(bench: Bench) -> Course:
    course = own_course(bench)
    if not course.site.exists():
        course.build()
    return course


def builds(bench: Bench) -> Iterator[Row]:
    warm_up(bench)
    course = own_course(bench)
    yield Row("Chapter 11 and the manual: cold build", [course.build_cold()])
    [again] = bench.in_turns(3, lambda: course.rebuild("bolum11/olcutler.md"))
    yield Row("Chapter 11 and the manual: rebuild after a prose edit", again)


def check(bench: Bench) -> Iterator[Row]:
    course = built(bench)
    yield Row("`kodizi check` after a build", [course.time("kodizi", "check")])
    yield Row("`kodizi check` again", [course.time("kodizi", "check")])


def pdf(bench: Bench) -> Iterator[Row]:
    yield Row("`kodizi pdf bolum11`", [built(bench).time("kodizi", "pdf", "bolum11")])


def reading(bench: Bench) -> Iterator[Row]:
    course = built(bench)
    sizes, runtime_files = {}, 0
    with serving(course.site) as server, new_profile() as browser:
        for address in addresses(course.site):
            page = browser.new_page()
            browser.new_cdp_session(page).send("Network.clearBrowserCache")
            server.requests.clear()
            read_and_step(page, server.url + address)
            page.close()
            sizes[address] = sum(size for _, size in server.requests) / 1000
            runtime_files += sum(".wasm" in name for name, _ in server.requests)
    heaviest = max(sizes, key=lambda address: sizes[address])
    name = f"Reading and stepping, heaviest of {len(sizes)} pages ({heaviest})"
    yield Row(name, [sizes[heaviest]], unit="KB", at_most=MOST_BYTES / 1000)
    yield Row("Reading and stepping, median page", [median(sizes.values())], unit="KB")
    yield Row("Reading and stepping: runtime fetched", [runtime_files], unit="files", at_most=0)


def search(bench: Bench) -> Iterator[Row]:
    with serving(built(bench).site) as server, new_profile() as browser:
        page = browser.new_page()
        page.goto(server.url)
        first, *later = in_page(page, SEARCH, queries=QUERIES)
    yield Row("Search: the first query, which loads the index", [first], unit="ms")
    yield Row("Search: a later query", later, unit="ms")
