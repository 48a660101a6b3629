from unicodedata import normalize

import pytest


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("heading", "anchor"),
    [("Sınıf", "sinif"), ("İKİ IŞIK", "iki-isik"), ("Çağ, göç ve zekâ", "cag-goc-ve-zeka")],
)
def test_turkish_letters_are_kept(convert, form, heading, anchor):
    html, _ = convert(f"## {normalize(form, heading)}")
    assert f'id="{anchor}"' in html


def test_a_sites_own_slugify_wins(folder):
    slugify = "!!python/name:markdown.extensions.toc.slugify_unicode"
    config = "site_name: S\ntheme: material\nplugins: [kodizi]\nmarkdown_extensions:\n"
    folder.write({"mkdocs.yml": f"{config}  - toc:\n      slugify: {slugify}\n"})
    assert 'id="sınıf"' in folder.page("# Sınıf").html()
