"""From setting a homework, through three students' hand-ins, to their marks."""

import json

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, violations
from support.folder import Folder
from support.homework import CLAMP, FILES


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Folder(tmp_path_factory.mktemp("homework")).write(FILES)
    course.html()
    return course


@pytest.fixture(scope="module")
def url(course, serve):
    return serve(course.root / "site") + "odev/"


@pytest.fixture
def student(url, new_page):
    return lambda **options: Student(new_page(**options), url)


class Student:
    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        self.missing = page.locator('[data-part="missing"] li')
        self.panel = page.get_by_role("group", name="Teslim", exact=True)

    def sign(self, name, number):
        self.page.get_by_label("Ad soyad").fill(name)
        self.page.get_by_label("Öğrenci numarası").fill(number)
        return self

    def fields(self, exercise):
        return self.page.locator(f"#{exercise}").get_by_role("textbox")

    def answer(self, exercise, *texts):
        for position, text in enumerate(texts):
            self.fields(exercise).nth(position).fill(text)

    def choose(self, *texts):
        for text in texts:
            self.page.locator("#pick").get_by_text(text, exact=True).click()

    def arrange(self, second):
        lines = self.page.locator("#lines")
        for text in ("def double", second):
            lines.locator(".kz-parsons-pool").get_by_role("button", name=text).click()
        lines.locator('[data-move="indent"]').click()

    def product(self):
        slots = self.page.locator('#dealt [data-part="question"] [data-value]')
        a, b = map(int, slots.all_text_contents())
        return str(a * b)

    def check(self, exercise):
        self.page.locator(f"#{exercise}").get_by_role("button", name="Kontrol et").click()
        return self.page.locator(f'#{exercise} [data-part="feedback"]')

    def download(self, folder):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Teslim dosyasını indir").click()
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def open(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Teslim dosyasını aç").click()
        chooser.value.set_files(path)


def test_three_students_hand_in_and_get_their_marks(course, student, tmp_path):
    ayse = student().sign("Ayşe Işık", "00123")
    ayse.answer("clamp", CLAMP)
    ayse.answer("sums", "918273", "0,25", "5")
    ayse.answer("dealt", ayse.product())
    ayse.choose("iki", "yedi")
    ayse.answer("output", "918273")
    ayse.answer("trace", "86419753")
    ayse.arrange("return 2 * x")
    ayse.answer("why", "Çünkü öyle.")
    expect(ayse.missing).to_have_text(["Dosya: boş"])
    ayse.download(tmp_path / "gelen")

    can = student(**PHONE).sign("Can Öz", "b2024/17")
    can.answer("clamp", "def clamp(x): return min(x, 1)")
    expect(can.check("clamp")).to_contain_text("Açık testler geçti.")
    expect(can.page.locator("[data-solved]")).to_have_count(0)
    assert can.product() != ayse.product()
    can.answer("dealt", can.product())
    can.arrange("return x * x")
    can.download(tmp_path / "gelen")

    ece = student().sign("Ece Su", "125")
    ece.answer("dealt", ayse.product())
    ece.answer("sums", "918273")
    ece.download(tmp_path / "gelen")

    graded = course.kodizi("grade", "docs/odev.md", str(tmp_path / "gelen"), "-o", str(tmp_path))
    assert graded.exit_code == 0, graded.output
    assert (tmp_path / "grades.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "00123;Ayşe Işık;10;3;2,5;1;1;1;1;0;;19,5",
        "125;Ece Su;0;1;0;0;0;0;0;0;0;1",
        "b2024/17;Can Öz;6,67;0;2,5;0;0;0;0,5;0;0;9,67",
    ]


def test_the_page_tells_whether_an_answer_is_readable_and_no_more(student):
    ayse = student()
    said = set()
    for answers in (["918273", "1/4", "5"], ["7", "1", "1"]):
        ayse.answer("sums", *answers)
        expect(ayse.check("sums")).to_contain_text("Yanıtınız okunabiliyor.")
        said.add(ayse.page.locator("#sums").inner_html())
    assert len(said) == 1
    ayse.answer("sums", "1.234")
    expect(ayse.check("sums")).to_contain_text("Yanıt okunamadı.")
    expect(ayse.missing.filter(has_text="Sayılar")).to_have_text("Sayılar: yanıt okunamıyor")
    expect(ayse.page.get_by_role("button", name="Çözümü göster")).to_have_count(0)
    assert violations(ayse.page) == []


def test_a_hand_in_needs_a_name_and_a_number_which_are_remembered(student):
    ayse = student()
    expect(ayse.page.locator("#dealt")).to_contain_text("öğrenci numaranızı yazın")
    for name, label in (("", "Ad soyad"), ("Ayşe", "Öğrenci numarası")):
        ayse.sign(name, "").page.get_by_role("button", name="Teslim dosyasını indir").click()
        expect(ayse.page.get_by_label(label)).to_be_focused()
    ayse.sign("Ayşe", "123").answer("why", "Çünkü.")
    product = ayse.product()
    ayse.page.reload()
    expect(ayse.missing).to_have_count(8)
    assert ayse.product() == product


def test_a_hand_in_opens_again_in_another_browser(student, tmp_path):
    ayse = student().sign("Ayşe Işık", "00123")
    ayse.answer("clamp", CLAMP)
    ayse.answer("sums", "1", "2")
    ayse.choose("yedi")
    ayse.arrange("return 2 * x")
    first = ayse.download(tmp_path / "a")
    ayse.answer("why", "Sonradan.")
    expect(ayse.panel).to_contain_text("Dosyayı yeniden indirin.")

    again = student()
    (tmp_path / "yarım.json").write_bytes(first.read_bytes()[:100])
    again.open(tmp_path / "yarım.json")
    expect(again.panel).to_contain_text("dosya bozulmuş")
    (tmp_path / "başka.json").write_text(
        json.dumps(json.loads(first.read_bytes()) | {"answers": {}})
    )
    again.open(tmp_path / "başka.json")
    expect(again.panel).to_contain_text("başka bir ödevin")
    again.open(first)
    expect(again.panel).to_contain_text("Dosya açıldı.")
    again.page.reload()
    expect(again.fields("sums").first).to_have_value("1")
    one, other = (json.loads(p.read_bytes()) for p in (first, again.download(tmp_path / "b")))
    assert one | {"saved": ""} == other | {"saved": ""}
