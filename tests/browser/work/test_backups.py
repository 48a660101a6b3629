import json

from playwright.sync_api import expect

from support.student import (
    SAMPLES,
    downloaded,
    editor,
    load_backup,
    press,
    solve,
    stored,
    trace,
    write,
)

SAMPLE = (SAMPLES / "backup-1.json").read_bytes()


def test_a_backup_moves_all_work_to_another_device(new_page, url):
    here, there = new_page(), new_page()
    here.goto(url)
    write(trace(here), "print('ğ')")
    solve(here)
    here.goto(url + "ilerleme/")
    backup = downloaded(here, here, "Yedeği indir")
    there.goto(url + "ilerleme/")
    with there.expect_file_chooser() as chooser:
        press(there, "Yedekten yükle")
    chooser.value.set_files(backup.path())
    expect(there.locator('[data-notice="imported"]')).to_contain_text("2 çalışma eklendi")
    expect(there.locator('[data-part="count"]')).to_contain_text("1 / 2")
    assert stored(there) == stored(here)


def test_an_older_backup_of_format_1_leaves_newer_work_in_front(page, url):
    page.goto(url)
    write(trace(page), "print('yeni')")
    page.goto(url + "ilerleme/")
    load_backup(page, b"\xef\xbb\xbf" + SAMPLE)
    expect(page.locator('[data-notice="imported"]')).to_contain_text("daha yeni olduğu için")
    expect(page.locator('[data-part="earlier"] pre')).to_have_text("print('örnek')")
    page.goto(url)
    expect(editor(trace(page))).to_have_text("print('yeni')")
    expect(page.locator("#carpim").get_by_role("textbox")).to_have_value("42")


def test_a_bad_file_changes_nothing(page, url):
    good = json.loads(SAMPLE)
    huge = {**good["entries"][0], "key": "id:dev", "title": "x" * 6_000_000}

    def edited(**changes):
        return json.dumps(good | changes).encode()

    page.goto(url)
    write(trace(page, "Kişiler"), "print(1)")
    before = stored(page)
    for data, message in [
        (SAMPLE[:-40], "bozuk"),
        (edited(course="Fizik"), "başka bir derse"),
        (edited(entries=[*good["entries"], {"key": "id:yarim"}]), "bozuk"),
        (edited(version=2), "daha yeni bir sürüm"),
        (b"[]", "bozuk"),
        (b" " * 20_000_001, "20 MB"),
        (edited(entries=[*good["entries"], huge]), "yedek yüklenemedi"),
    ]:
        page.goto(url + "ilerleme/")
        load_backup(page, data)
        expect(page.get_by_role("alert")).to_contain_text(message)
        assert stored(page) == before
