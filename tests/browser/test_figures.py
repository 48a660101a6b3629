import pytest
from playwright.sync_api import expect

from support.browser import PHONE, violations

WIDTH = PHONE["viewport"]["width"]
PAGE = """\
```python exec="on"
from kodizi.kit.bars import bar_chart
from kodizi.kit.table import table
print(bar_chart("Çubuklar", ["x"], {name: [1] for name in "abcdef"}))
print(table([range(1000, 1030)]))
```
"""
LABELS = """texts => texts.map(text => {
  const box = text.getBoundingClientRect();
  const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
  return { text: text.textContent, size, left: box.left, right: box.right };
})"""
CONTRASTS = """texts => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3)
    .map(part => part / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const page = light(getComputedStyle(document.body).backgroundColor);
  return texts.map(text => light(getComputedStyle(text).fill) / page).map(r => Math.max(r, 1 / r));
}"""


@pytest.fixture(scope="module")
def site(build_course):
    return build_course({"docs/index.md": PAGE})


def test_a_wide_table_scrolls_by_itself(new_page, serve, site):
    page = new_page(**PHONE)
    page.goto(serve(site))
    assert page.locator(".kz-table").evaluate("box => box.scrollWidth > box.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
    assert violations(page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_series_and_label_stands_out(new_page, serve, site, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(serve(site))
    name = "slate" if scheme == "dark" else "default"
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", name)
    parts = page.get_by_role("img", name="Çubuklar").locator("text, .kz-region")
    assert min(parts.evaluate_all(CONTRASTS)) >= 4.5


@pytest.mark.parametrize("name", ["olcutler", "uyumsuzluk", "odunlesim"])
def test_the_fairness_figures_can_be_read_on_a_phone(new_page, own_url, name):
    page = new_page(**PHONE)
    page.goto(f"{own_url}bolum11/{name}/")
    labels = page.locator(".kz-figure text:not(:empty)").evaluate_all(LABELS)
    assert labels
    assert [each for each in labels if each["size"] < 11] == []
    assert [each for each in labels if each["left"] < 0 or each["right"] > WIDTH] == []
    assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
