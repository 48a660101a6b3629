"""A newcomer who copies the sources out of the manual gets what it promises."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from kodizi.cli.main import main

MANUAL = Path(__file__).parents[2] / "docs/manual"


def sources_in(text):
    return [body for _, body in re.findall(r"^(`{3,})markdown\n(.*?)^\1$", text, re.M | re.S)]


@pytest.mark.parametrize("name", ["tutorial.md", "hizli-baslangic.md"])
def test_each_source_shown_is_also_the_live_example_that_is_tested(name):
    text = (MANUAL / name).read_text("utf-8")
    assert sources_in(text)
    for source in sources_in(text):
        assert text.count(re.sub(r"\A# .*\n\n", "", source)) == 2


def test_the_tutorials_chapter_passes_and_breaks_as_it_says(tmp_path, monkeypatch):
    text = (MANUAL / "tutorial.md").read_text("utf-8")
    CliRunner().invoke(main, ["new", str(tmp_path), "--language", "en"])
    monkeypatch.chdir(tmp_path)
    page = tmp_path / "docs/chapter2/index.md"
    page.parent.mkdir()

    def check(chapter):
        page.write_text(chapter, "utf-8")
        return CliRunner().invoke(main, ["check", "--no-parity"]).output

    chapter = "\n".join(sources_in(text))
    assert check(chapter) == "10 passed, 0 failed\n"
    promised = re.search(r"\$ kodizi check\n(.*?)```", text, re.S)[1]
    assert promised in check(chapter.replace("* 0.1", "* 0.2"))
