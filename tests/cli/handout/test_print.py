"""`kodizi pdf` and the browser's own Print, read back from the PDF."""

import os
import re
import subprocess
import sys
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from kodizi.cli.handout.links import is_public

LECTURE = """\
# Birinci ders

[Sonraki başlık](n.md#ortak), [öbür bölüm](../b2/index.md), [dışarısı](https://example.org/x).

## Ortak

/// steps
1. Birinci adım
2. İkinci adım
///

??? note "Neden?"

    Katlanmış metin.

/// speaker-notes
Konuşmacıya.
///

```python exec="on" trace="on"
toplam = 0
for i in range(60):
    toplam += i  #: Tur {i} bitti.
print(toplam)

# Beklenen çıktı:
# 1770
```

```python exec="on" app="on" file="sayac.py"
```

/// exercise | Toplama
    id: toplama

Kaç eder?

@number 2 + 2: Sonuç
@hint: Parmakla sayın.
@solution: Dört eder.
///
"""
APP = """\
from kodizi.kit.app import App

app = App(7, lambda state, action: state, lambda state: f"Sayaç {state} diyor")
"""
FILES = {
    "course_code/sayac.py": APP,
    "docs/index.md": "# Ana sayfa",
    "docs/b1/index.md": LECTURE,
    "docs/b1/m.md": "---\nhandout: false\n---\n# Basılmaz",
    "docs/b1/n.md": "# İkinci ders\n\n" + "Dolgu.\n\n" * 50 + "## Ortak\n\nAranan yer.",
    "docs/b2/index.md": "# Başka bölüm\n\n![Uzak](https://example.org/a.png)",
}
KODIZI = "from kodizi.cli.main import main; main()"


def kodizi_pdf(root, *arguments, before="", **environment):
    return subprocess.run(
        [sys.executable, "-c", before + KODIZI, "pdf", *arguments],
        cwd=root,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def page_with(pdf, text):
    return next(number for number, page in enumerate(texts(pdf), 1) if text in page)


def links(pdf, number):
    return [note.get_object() for note in pdf.pages[number - 1].get("/Annots", [])]


def addresses(pdf):
    notes = (note for number in range(len(pdf.pages)) for note in links(pdf, number + 1))
    return {note["/A"]["/URI"] for note in notes if "/A" in note}


def assert_laid_open(text):
    for part in ("Birinci adım", "İkinci adım", "Katlanmış metin.", "Sayaç 7 diyor", "Kaç eder?"):
        assert part in text
    assert re.search("4 3 Tur 0 bitti.*20 not daha.*Tur 59 bitti.*1770", text)
    assert "for i in range(60):" in text
    assert not re.search("Konuşmacıya|İleri|Düzenle|Sunum", text)


@pytest.fixture(scope="module")
def course(write_course):
    return write_course(FILES)


@pytest.fixture(scope="module")
def handout(course):
    done = kodizi_pdf(course, "b1")
    assert done.returncode == 0, done.stderr
    return PdfReader(course / "b1.pdf")


def test_widgets_are_laid_open(handout):
    assert_laid_open(" ".join(texts(handout)))


def test_it_holds_the_chapter_alone_under_its_title(handout):
    assert handout.metadata.title == "Birinci ders"
    assert not re.search("Basılmaz|Başka bölüm|Ana sayfa", " ".join(texts(handout)))


def test_the_contents_and_the_outline_give_the_right_pages(handout):
    late, solutions = page_with(handout, "Aranan yer."), page_with(handout, "Dört eder.")
    assert re.search(
        f"Birinci ders 2 Ortak 2 .*Ortak {late} Çözümler {solutions}", texts(handout)[0]
    )
    outline = [entry for entry in handout.outline if not isinstance(entry, list)]
    assert [entry.title for entry in outline] == ["Birinci ders", "İkinci ders", "Çözümler"]
    assert handout.get_destination_page_number(outline[-1]) + 1 == solutions


def test_solutions_are_at_the_end_and_the_question_says_where(handout):
    last = len(handout.pages)
    assert page_with(handout, "Dört eder.") == page_with(handout, "Parmakla sayın.") == last
    assert page_with(handout, f"Çözümü: sayfa {last}") == page_with(handout, "Kaç eder?")


def test_a_link_finds_its_own_pages_heading_and_none_names_this_machine(handout):
    destination = handout.named_destinations[links(handout, 2)[0]["/Dest"]]
    assert handout.get_destination_page_number(destination) + 1 == page_with(handout, "Aranan yer.")
    assert addresses(handout) == {"https://example.org/x"}
    assert not re.search(rb"127\.0\.0\.1|handout\.invalid|file:|/tmp/", handout.stream.getvalue())


def test_a_published_course_without_solutions(write_course):
    config = "site_name: Ders\nsite_url: https://example.org/ders/\ntheme: {name: kodizi}\n"
    root = write_course(FILES | {"mkdocs.yml": config + "plugins: [kodizi]"})
    done = kodizi_pdf(root, "--solutions", "none", "-o", "ödev.pdf")
    assert "Left out https://example.org/a.png" in done.stderr
    pdf = PdfReader(root / "ödev.pdf")
    text = " ".join(texts(pdf))
    assert "Kaç eder?" in text
    assert "Başka bölüm" in text
    assert not re.search("Dört eder|Parmakla|Çözüm", text)
    assert addresses(pdf) == {"https://example.org/x", "https://example.org/ders/"}


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (["b11"], {}, "Did you mean 'b1'?"),
        (["-o", "docs/index.md"], {}, "End it in .pdf"),
        (["-o", "yok/a.pdf"], {}, "there is no folder yok"),
        (["b1/m"], {}, "has no page to print"),
        (["b2"], {"KODIZI_BROWSER": "no-such-browser"}, "cannot start a browser"),
        ([], {"before": "import sys; sys.modules['playwright'] = None; "}, "`pdf` extra"),
    ],
)
def test_what_is_wrong_is_said_plainly(course, arguments, options, message):
    done = kodizi_pdf(course, *arguments, **options)
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_failing_example_stops_it(write_course):
    root = write_course({"docs/index.md": '# Ders\n\n```python exec="on"\n1 / 0\n```\n'})
    done = kodizi_pdf(root)
    assert done.returncode == 1
    assert "ZeroDivisionError" in done.stderr
    assert 'Traceback (most recent call last):\n  File "<string>"' not in done.stderr
    assert not list(root.glob("*.pdf"))


@pytest.mark.parametrize("url", ["http://localhost:8000/", "http://[::1]/", "file:///a", ""])
def test_addresses_of_this_machine_are_not_public(url):
    assert not is_public(url)


def test_the_browsers_print_gives_the_whole_page_even_from_slides(open_course):
    page = open_course(FILES, "b1/#slide:ortak")
    expect(page.locator("[data-part=slide-number]")).to_contain_text("/")
    text = " ".join(texts(PdfReader(BytesIO(page.pdf()))))
    assert_laid_open(text)
    assert not re.search("Dört eder|Başka bölüm", text)
    expect(page.get_by_text("Katlanmış metin.")).to_be_hidden()


def test_an_edited_trace_is_printed_without_the_examples_notes(open_course):
    page = open_course(FILES, "b1/")
    page.get_by_role("button", name="Düzenle").click()
    page.locator("kodizi-trace").get_by_role("textbox").fill("print('yeni kod')")
    text = " ".join(texts(PdfReader(BytesIO(page.pdf()))))
    assert "yeni kod" in text
    assert "Tur 0 bitti." not in text


def test_only_its_own_handout_or_a_named_file_is_replaced(folder):
    def write(*options):
        return folder.command("kodizi.cli", "pdf", "bolum1", *options)

    handout = (
        folder.write({"docs/bolum1/index.md": "# Bir", "bolum1.pdf": "slaytlar"}).root
        / "bolum1.pdf"
    )
    assert "-o bolum1.pdf" in write().stdout and handout.read_text() == "slaytlar"
    assert write("-o", "bolum1.pdf").returncode == 0 and PdfReader(handout, strict=True).pages
    assert write().returncode == 0
    handout.write_bytes(marked_up := handout.read_bytes() + b"% a reader's notes")
    assert write().returncode == 1 and handout.read_bytes() == marked_up


def test_a_handout_has_the_appendix_that_it_cites_and_no_download_button(folder):
    appendix = "---\nhandout: appendix\n---\n\n# {}\n\n## Yazar 2016"
    folder.write(
        {
            "docs/b/index.md": "# Bir\n\n[Yazar](../kaynaklar.md#yazar-2016)",
            "docs/b/lab.ipynb": '{"cells": [], "metadata": {}}',
            "docs/kaynaklar.md": appendix.format("Kaynaklar"),
            "docs/ek.md": appendix.format("Anılmayan"),
        }
    )
    assert folder.command("kodizi.cli", "pdf", "b").returncode == 0
    text = " ".join(texts(PdfReader(folder.root / "b.pdf")))
    assert "Kaynaklar Yazar 2016" in text and "Anılmayan" not in text and "indir" not in text


DRAWING = """\
```python exec="on" trace="on"
for i in range({}):
    x = i  #: @draw f"Çizim {{i}}."
```

"""


@pytest.fixture(scope="module")
def long_handout(write_course):
    # Boxes of many heights bring some heading to the foot of a sheet.
    sections = (
        f"## Başlık {n}\n\nGiriş {n}.\n\n!!! note\n\n" + "    Kutu.\n\n" * (3 + n * 5 % 13)
        for n in range(20)
    )
    root = write_course(
        {
            "docs/index.md": "# Ders\n\n"
            + DRAWING.format(3)
            + DRAWING.format(900)
            + "".join(sections)
        }
    )
    done = kodizi_pdf(root, "-o", "ders.pdf")
    assert done.returncode == 0, done.stderr
    return texts(PdfReader(root / "ders.pdf"))[1:]


def test_a_handout_has_the_last_drawing_of_a_short_trace_and_of_a_long_one(long_handout):
    assert re.findall(r"Çizim (\d+)", " ".join(long_handout)) == ["2", "899"]


def test_a_heading_and_its_sentence_stay_with_what_they_introduce(long_handout):
    assert len(long_handout) > 5
    for sheet in long_handout:
        assert sheet.count("Başlık") == sheet.count("Giriş") == sheet.count("Note")
