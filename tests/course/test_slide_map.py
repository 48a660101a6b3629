"""Every slide of the source lecture is covered under a heading of the site."""

import re
import tomllib
from pathlib import Path

import pytest

MAPS = [
    tomllib.loads(path.read_text("utf-8")) for path in Path(__file__).parent.glob("slides/*.toml")
]
SLIDES = {int(number): target for part in MAPS for number, target in part.items()}


def test_each_of_the_46_slides_is_mapped_once():
    assert sorted(int(number) for part in MAPS for number in part) == list(range(1, 47))


@pytest.mark.parametrize("number", sorted(SLIDES))
def test_a_slides_heading_is_in_the_built_site(own_site, number):
    source, anchor = SLIDES[number].split("#")
    folder = source.removesuffix(".md").removesuffix("index")
    html = (own_site / folder / "index.html").read_text("utf-8")
    assert re.search(rf'<h[1-3] [^>]*id="{anchor}"', html)
