import re
from unicodedata import normalize

import pytest

GLOSSARY = """\
---
glossary: true
---

# Sözlük

Oran *(rate)*
:   Bir bölüm,
ikinci satırı.

Taban oranı *(base rate)*
:   Pozitiflerin payı.

Karışıklık matrisi
:   Dört sayı.

Geri besleme döngüsü
:   Bir döngü.

Fırsat eşitliği
:   Eşit TPR.

Doğru pozitif oranı
TPR
:   Yakalananların payı.

Demet { .no-tooltip }
:   Mallar.

```
Örnek
:   Bir kod.
```
"""


@pytest.fixture
def terms(folder, convert):
    def terms(text):
        folder.write({"docs/sozluk.md": GLOSSARY})
        html, problems = convert(text)
        assert not problems
        return re.findall(r'<a class="kz-term" href="sozluk.md#([^"]+)">([^<]+)</a>', html)

    return terms


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("TABAN ORANI", "taban-orani"),
        ("taban\noranlarının", "taban-orani"),
        ("karışıklık matrisleri", "karisiklik-matrisi"),
        ("geri besleme döngüleri", "geri-besleme-dongusu"),
        ("fırsat eşitlikleri", "firsat-esitligi"),
        ("TPR'nin", "dogru-pozitif-orani"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_the_longest_term_is_linked_with_its_suffixes(terms, text, entry, form):
    assert terms(normalize(form, f"İşte *bu* {text}, dedi.")) == [(entry, text)]


def test_a_term_is_linked_once_in_a_section(terms):
    found = terms("TPR, doğru pozitif oranı.\n\n### Alt\n\nTPR\n\n## Yeni\n\nTPR'yi ve TPR.")
    assert [text for _, text in found] == ["TPR", "TPR'yi"]


@pytest.mark.parametrize(
    "text",
    [
        "## Oran",
        "`oran`",
        "```\noran\n```",
        r"$\text{oran}$",
        "[*oran*](x.md)",
        'Bir <a href="x">oran</a>',
        "Bir <code>oran</code>",
        '!!! note "Oran"\n    Not.',
        "*oran*{ .no-tooltip }",
        "demet, tpr, orantı, örnek, ikinci satırı",
        "---\nglossary: false\n---\n\noran",
    ],
)
def test_left_plain(terms, text):
    assert terms(text) == []


def test_a_link_in_a_closed_box_does_not_count_for_the_section(terms):
    found = terms("??? note\n    TPR'de, TPR.\n\nTPR'yi ve TPR.")
    assert [text for _, text in found] == ["TPR'de", "TPR'yi"]


def test_the_text_is_unchanged(folder, convert):
    text = "Oran < 1 &amp; *TPR* ile `x` taban oranı \\* <b>fırsat eşitliği</b>."
    plain, _ = convert(text)
    folder.write({"docs/sozluk.md": GLOSSARY})
    linked, _ = convert(text)
    assert linked.count("kz-term") == 4
    assert re.sub(r"</?a\b[^>]*>", "", linked) == plain


def test_links_reach_the_entries_of_a_glossary_saved_on_windows(folder):
    saved = ("\ufeff" + GLOSSARY).replace("\n", "\r\n")
    folder.write({"docs/ek/sözlük.md": saved, "docs/b1/konu.md": "Taban oranı"})
    assert 'href="../../ek/s%C3%B6zl%C3%BCk/#taban-orani"' in folder.html("b1/konu/index.html")
    glossary = (folder.root / "site/ek/sözlük/index.html").read_text("utf-8")
    assert '<dt id="taban-orani">' in glossary
    assert "kz-term" not in glossary


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"docs/z.md": GLOSSARY}, "docs/z.md:1: docs/sozluk.md is the glossary."),
        ({"docs/sozluk.md": GLOSSARY + "\nORAN\n: Yine.\n"}, "is already at docs/sozluk.md:7."),
        ({"docs/z.md": "---\nglossary: evet\n---\n"}, "docs/z.md:2: `glossary` cannot be 'evet'."),
    ],
)
def test_mistakes(folder, convert, files, problem):
    folder.write({"docs/sozluk.md": GLOSSARY} | files)
    assert problem in convert("Metin")[1][0]
