"""The author's marks for slides."""

import re


def test_a_break_becomes_an_element_and_its_title_stays_text(folder):
    html = folder.page('<!-- Slide: "a" <b> -->\n\nBir\n\n<!--slide-->\n\nİki').html()
    assert 'data-slide-break="&quot;a&quot; &lt;b&gt;"' in html
    assert 'data-slide-break=""' in html


def test_marks_in_code_are_only_shown(folder):
    folder.page("```\n<!-- slide -->\n/// speaker-notes\n```\n\n`<!-- slide -->`")
    assert "data-slide-break" not in folder.html()


FAULTS = {
    "/// speaker-note\nGizli\n///": "Did you mean 'speaker-notes'?",
    "/// notes\nGizli\n///": "Did you mean 'speaker-notes'?",
    "/// pageonly\nMetin\n///": "Did you mean 'page-only'?",
    "/// speaker-notes\nGizli\n\n## Sonrası": "never ends",
    "/// speaker-notes | Başlık\nGizli\n///": "takes no title",
    "/// speaker-notes\n    Gizli\n///": "Remove the indentation",
    "---\nslides: hayır\n---\n# Ders": "Write true or false",
}


def test_a_faulty_mark_fails_the_build_with_its_line(folder):
    pages = [text if text.startswith("---") else f"\n{text}" for text in FAULTS]
    folder.write({f"docs/p{number}.md": f"{text}\n" for number, text in enumerate(pages)})
    built = folder.command("mkdocs", "build")
    assert built.returncode != 0
    for number, advice in enumerate(FAULTS.values()):
        assert re.search(f"p{number}.md:2.*{re.escape(advice)}", built.stdout)
