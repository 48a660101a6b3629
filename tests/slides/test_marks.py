"""The author's marks for slides."""

import pytest


def test_a_break_becomes_an_element_and_its_title_stays_text(folder):
    html = folder.page('<!-- Slide: "a" <b> -->\n\nBir\n\n<!--slide-->\n\nİki').html()
    assert 'data-slide-break="&quot;a&quot; &lt;b&gt;"' in html
    assert 'data-slide-break=""' in html


def test_marks_in_code_are_only_shown(folder):
    folder.page("```\n<!-- slide -->\n/// speaker-notes\n```\n\n`<!-- slide -->`")
    assert folder.problems() == []
    assert "data-slide-break" not in folder.html()


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("/// speaker-note\nGizli\n///", "Did you mean 'speaker-notes'?"),
        ("/// notes\nGizli\n///", "Did you mean 'speaker-notes'?"),
        ("/// pageonly\nMetin\n///", "Did you mean 'page-only'?"),
        ("/// speaker-notes\nGizli\n\n## Sonrası", "never ends"),
        ("/// speaker-notes | Başlık\nGizli\n///", "takes no title"),
        ("/// speaker-notes\n    Gizli\n///", "Remove the indentation"),
    ],
)
def test_a_faulty_block_names_its_line(folder, text, advice):
    (problem,) = folder.page(f"# Ders\n\n{text}\n").problems()
    assert "index.md:3" in str(problem)
    assert advice in str(problem)


def test_slides_in_the_front_matter_is_true_or_false(folder):
    (problem,) = folder.page("---\nslides: hayır\n---\n# Ders\n").problems()
    assert "index.md:2" in str(problem)
    assert "Write true or false" in str(problem)
