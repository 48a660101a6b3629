import pytest
from playwright.sync_api import expect

from support.folder import HOSTED_CONFIG

PAGE = {"docs/index.md": "# Ders\n\n## Bir\n\nMetin.\n"}
AS_ON_AN_IPHONE = (
    "Object.defineProperty(Document.prototype, 'fullscreenEnabled', {value: undefined})"
)


@pytest.fixture(scope="module")
def url(build_course, serve):
    return serve(build_course(PAGE))


def test_only_an_old_browser_is_told_so_in_the_sites_language(page, url, build_course, serve):
    page.goto(url)
    expect(page.get_by_role("alert")).to_have_count(0)
    page.add_init_script("delete window.DecompressionStream")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Tarayıcınız bu site için eski")
    expect(page.get_by_text("Metin.")).to_be_visible()
    english = HOSTED_CONFIG.replace("language: tr", "language: en")
    page.goto(serve(build_course({**PAGE, "mkdocs.yml": english})))
    expect(page.get_by_role("alert")).to_contain_text("too old for this site")


def test_slides_offer_no_full_screen_where_there_is_none(page, url):
    page.add_init_script(AS_ON_AN_IPHONE)
    page.goto(url + "#slide:")
    expect(page.get_by_role("button", name="Genel bakış")).to_be_visible()
    expect(page.get_by_role("button", name="Tam ekran")).to_have_count(0)
