import json
import subprocess
import sys
import zlib
from base64 import urlsafe_b64encode

import pytest
from playwright.sync_api import expect

from support.student import SAMPLES, SUM, downloaded, editor, press, stored, trace, write


def fragment(**shared):
    packed = zlib.compress(json.dumps({"key": "file:toplam.py", "step": None, **shared}).encode())
    return "#kodizi=1." + urlsafe_b64encode(packed).decode().rstrip("=")


def link_of(block):
    press(block, "Paylaş")
    return block.get_by_role("textbox", name="Paylaşım bağlantısı").input_value()


def test_a_link_carries_code_and_step_but_neither_runs_nor_replaces_work(new_page, server):
    sender, reader = new_page(), new_page()
    sender.goto(server.url)
    write(trace(sender), "a = 1\nb = 2\nc = 3\nprint('ş' * c)")
    press(trace(sender), "Çalıştır")
    expect(trace(sender).locator('[data-part="output"]')).to_contain_text("şşş")
    trace(sender).get_by_role("slider").fill("2")
    link = link_of(trace(sender))
    reader.goto(server.url)
    write(trace(reader), "print('benim')")
    before = stored(reader)
    tab, asked = reader.context.new_page(), []
    tab.on("request", lambda request: asked.append(request.url))
    tab.goto(link)
    expect(trace(tab)).to_contain_text("Bu kod başkasına ait")
    expect(editor(trace(tab))).to_contain_text("c = 3")
    assert not [address for address in asked if "pyodide" in address]
    press(trace(tab), "Çalıştır")
    expect(editor(trace(tab))).to_be_hidden()
    expect(trace(tab)).to_have_js_property("step", 2)
    assert stored(tab) == before
    write(trace(tab), "print('deneme')")
    press(trace(tab), "Kendi koduma dön")
    expect(editor(trace(tab))).to_have_text("print('benim')")
    assert "deneme" in json.dumps(stored(tab))


def test_a_step_of_the_built_example_opens_at_once(new_page, url):
    sender, reader = new_page(), new_page()
    sender.goto(url)
    trace(sender).get_by_role("slider").fill("3")
    reader.goto(link_of(trace(sender)))
    expect(trace(reader)).to_have_js_property("step", 3)


def test_a_link_of_format_1_opens_on_a_page_that_is_open_and_can_be_kept(page, url):
    page.goto(url)
    page.goto(url + (SAMPLES / "link-1.txt").read_text().strip())
    expect(editor(trace(page))).to_have_text("print('örnek')")
    press(trace(page), "Kodum olarak sakla")
    page.reload()
    expect(editor(trace(page))).to_have_text("print('örnek')")
    expect(page.locator(".kz-notice")).to_have_count(0)


def test_edits_to_shared_code_survive_a_reload_and_a_second_opening(page, url):
    link = url + fragment(code="arkadas = 7\nprint(arkadas)")
    page.goto(link)
    editor(trace(page)).fill("arkadas = 7\nprint(arkadas * 2)")
    page.reload()
    expect(editor(trace(page))).to_contain_text("arkadas * 2")
    editor(trace(page)).fill("")
    tab = page.context.new_page()
    tab.goto(link)
    expect(editor(trace(tab))).to_contain_text("arkadas * 2")
    press(trace(tab), "Gönderilen hâlini göster")
    expect(editor(trace(tab))).to_contain_text("print(arkadas)")


def test_leaving_shared_code_leaves_no_trace_of_it(page, url):
    page.goto(url)
    write(trace(page), "benim = 1")
    page.goto(url + fragment(code="arkadas = 700\nprint(arkadas)"))
    expect(editor(trace(page))).to_contain_text("arkadas")
    press(trace(page), "Çalıştır")
    expect(trace(page).locator('[data-part="output"]')).to_have_text("700")
    press(trace(page), "Kendi koduma dön")
    expect(editor(trace(page))).to_have_text("benim = 1")
    expect(trace(page)).not_to_contain_text("arkadas")
    expect(trace(page)).not_to_contain_text("700")
    page.reload()
    expect(editor(trace(page))).to_have_text("benim = 1")


def test_a_shared_game_ends_on_its_last_step(page, url):
    game = 'while input("Tahmin: ") != "7":\n    print("Değil")\nprint("Bildiniz")'
    page.goto(url + fragment(code=game, step=1))
    expect(editor(trace(page))).to_contain_text("Tahmin")
    press(trace(page), "Çalıştır")
    for guess, shown in [("3", "Değil"), ("7", "Bildiniz")]:
        trace(page).locator('[data-part="question"] input').fill(guess)
        page.keyboard.press("Enter")
        expect(trace(page).locator('[data-part="output"]')).to_contain_text(shown)


def test_a_bad_link_gives_a_message(page, url):
    for bad, message in [
        (fragment(code="print(1)")[:-6], "bozuk"),
        (fragment(code=" " * 20_000_000), "boyut sınırını"),
        (fragment(code=7), "bozuk"),
        ("#kodizi=2.abc", "başka bir sürümünde"),
    ]:
        page.goto(url + bad)
        expect(page.get_by_role("alert")).to_contain_text(message)
        expect(trace(page)).to_have_js_property("code", SUM)


@pytest.mark.parametrize(
    ("code", "output"),
    [
        (SUM, "3"),
        ("from __future__ import annotations\nfrom paket import hesap\nprint(hesap.katla(2))", "6"),
        ("print(open('veri.txt', encoding='utf-8').read())", "ışık"),
        ("from kodizi.kit import format_value\nprint(format_value(0.5, ''))", "0,5"),
    ],
)
def test_a_download_runs_with_plain_python(page, url, tmp_path, code, output):
    assert run_download(page, url, tmp_path, code) == output + "\n"


def test_a_download_reads_and_writes_in_the_students_folder(page, url, tmp_path):
    (tmp_path / "benim.txt").write_text("benim")
    code = """from pathlib import Path
with open("sonuc.txt", "w") as f:
    f.write(open("veri.txt").read() + open("benim.txt").read())
Path(__file__).with_name("yan.txt").write_text("yan")
with open("veri.txt", "a") as f:
    f.write("!")"""
    for marks in ("", "!"):
        run_download(page, url, tmp_path, code)
        assert (tmp_path / "sonuc.txt").read_text("utf-8") == f"ışık{marks}benim"
    assert (tmp_path / "yan.txt").read_text() == "yan"


def test_a_download_leaves_no_data_that_it_does_not_name(page, url, tmp_path):
    code = "import os\nname = 'VERI.TXT'.lower()\nprint(os.path.exists(name), open(name).read())"
    assert run_download(page, url, tmp_path, code) == "True ışık\n"
    assert [path.name for path in tmp_path.iterdir()] == ["toplam.py"]


def run_download(page, url, folder, code):
    page.goto(url)
    if trace(page).evaluate("trace => trace.code") != code:
        write(trace(page), code)
    file = downloaded(page, trace(page), "İndir")
    assert file.suggested_filename == "toplam.py"
    file.save_as(folder / "toplam.py")
    command = [sys.executable, "-S", "-E", "-X", "utf8", "toplam.py"]
    ran = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=60)
    assert ran.stderr == ""
    return ran.stdout
