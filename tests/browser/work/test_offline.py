import json
from pathlib import Path
from shutil import copytree

import pytest
from playwright.sync_api import expect

from kodizi.course.files import visible_files
from support.student import COURSE, press, trace, write

CODE = Path(__file__).parents[3] / "course_code"
SCOPES = "navigator.serviceWorker.getRegistrations().then(all => all.map(each => each.scope))"
UNTIL_RENEWED = """async version => {
    const isRenewed = names => names.length == 1 && names[0].endsWith(version);
    for (const end = Date.now() + 60000; !isRenewed(await caches.keys()); ) {
        if (Date.now() > end) throw new Error("the copy was not renewed");
        await new Promise(requestAnimationFrame);
    }
}"""


def save_course(page, url):
    page.goto(url + "ilerleme/")
    expect(page.locator('[data-part="offline"]')).to_contain_text("MB yer kaplar")
    press(page, "Dersi bu cihaza kaydet")
    expect(page.locator('[data-part="offline"]')).to_contain_text("Ders bu cihazda kayıtlı")


def disconnect(page, server):
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_a_run_and_the_game_work_with_the_server_stopped(page, build_course, start_server):
    code = {
        f"course_code/{path.relative_to(CODE).as_posix()}": path.read_text("utf-8")
        for path in visible_files(CODE)
        if path.suffix in (".py", ".css")
    }
    game = '# Oyun\n\n```python exec="on" app="on" file="oyun/uygulama.py"\n```\n'
    code["course_code/sayi.txt"] = "44" + " " * 50_000
    server = start_server(build_course({**COURSE, **code, "docs/oyun.md": game}))
    save_course(page, server.url)
    disconnect(page, server)
    page.goto(server.url + "ikinci ölçü")
    expect(page.locator('[data-notice="offline"]')).to_contain_text("kopyasını okuyorsunuz")
    program = (
        "import sqlite3, statistics\nprint(statistics.mean([40, int(open('sayi.txt').read())]))"
    )
    write(trace(page), program)
    press(trace(page), "Çalıştır")
    expect(trace(page).locator('[data-part="output"]')).to_have_text("42")
    page.locator(".md-nav--primary").get_by_role("link", name="Oyun").click()
    score = page.locator('kodizi-app [data-part="score"]').first
    before = score.inner_text()
    page.locator("kodizi-app").get_by_role("button", name="Pasta", exact=True).click()
    expect(score).not_to_have_text(before, use_inner_text=True)


@pytest.mark.parametrize("sent", [b"", b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n<"])
def test_the_copy_answers_when_the_connection_hangs(page, server, monkeypatch, sent):
    def hang(handler):
        handler.wfile.write(sent)
        handler.rfile.read()  # until the browser gives up

    save_course(page, server.url)
    monkeypatch.setattr(server.RequestHandlerClass, "do_GET", hang)
    page.goto(server.url + "ikinci ölçü/")
    expect(page.locator("h1")).to_contain_text("İkinci")
    expect(page.locator('[data-notice="offline"]')).to_contain_text("kopyasını okuyorsunuz")


def test_the_copy_is_opt_in_limited_to_the_course_and_removable(page, url):
    page.goto(url + "ilerleme/")
    expect(page.get_by_role("button", name="Dersi bu cihaza kaydet")).to_be_visible()
    assert page.evaluate(SCOPES) == page.evaluate("caches.keys()") == []
    save_course(page, url)
    assert page.evaluate(SCOPES) == [url]
    press(page, "Kopyayı kaldır")
    expect(page.get_by_role("button", name="Dersi bu cihaza kaydet")).to_be_visible()
    assert page.evaluate(SCOPES) == page.evaluate("caches.keys()") == []


def test_a_rebuilt_site_shows_at_once_and_renews_the_copy(page, server, changed_site):
    page.goto(server.url)  # now in the HTTP cache for ten minutes
    save_course(page, server.url)
    server.site = changed_site
    server.requests.clear()
    page.goto(server.url)
    expect(page.locator("h1")).to_contain_text("Yeni giriş")
    version = json.loads((changed_site / "kodizi-offline.json").read_bytes())["version"]
    page.evaluate(UNTIL_RENEWED, version)
    assert not [path for path, _ in server.requests if "pyodide" in path]
    disconnect(page, server)
    page.goto(server.url)
    expect(page.locator("h1")).to_contain_text("Yeni giriş")


def test_a_broken_download_says_so_and_can_be_finished(page, start_server, site, tmp_path):
    copytree(site, tmp_path / "site")
    missing = (tmp_path / "site/index.html").rename(tmp_path / "index.html")
    page.goto(start_server(tmp_path / "site").url + "ilerleme/")
    press(page, "Dersi bu cihaza kaydet")
    expect(page.get_by_role("alert")).to_contain_text("tamamlanamadı")
    assert page.evaluate(SCOPES) == []
    missing.rename(tmp_path / "site/index.html")
    press(page, "Dersi bu cihaza kaydet")
    expect(page.locator('[data-part="offline"]')).to_contain_text("Ders bu cihazda kayıtlı")
