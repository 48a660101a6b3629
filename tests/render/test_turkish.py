"""One table of cases for the glossary's Python and the search's TypeScript."""

import json
import subprocess
from pathlib import Path

import pytest
from deno import find_deno_bin

from kodizi.document.lines import numbered
from kodizi.document.scanner import scan
from kodizi.render.terms import Glossary

TABLE = json.loads(Path(__file__).with_name("turkish_cases.json").read_bytes())
CASES = [
    (word, form, kind == "forms of the word")
    for kind, words in TABLE.items()
    for word, forms in words.items()
    for form in forms
]


@pytest.mark.parametrize(("word", "form", "is_form"), CASES)
def test_glossary(word, form, is_form):
    found = [
        (start, end)
        for _, start, end in Glossary("g.md", scan(numbered(f"{word}\n: tanım", "g.md"))).find(form)
    ]
    assert found == ([(0, len(form))] if is_form else [])


def test_search():
    # An unfinished word also finds something, with a likeness of at most a half.
    script = f"""
        import {{ likenessTo, wordsOf }} from "./src/search/turkish.ts";
        const finds = (a, b) => likenessTo(wordsOf(a)[0])(wordsOf(b.normalize("NFD"))[0]) > 0.5;
        const cases = {json.dumps(CASES)};
        console.log(JSON.stringify(cases.map(([a, b]) => [finds(a, b), finds(b, a)])));
    """
    web = Path(__file__).parents[2] / "web"
    printed = subprocess.check_output([find_deno_bin(), "eval", script], cwd=web, timeout=120)
    answers = zip(CASES, json.loads(printed), strict=True)
    assert [case for case, both_ways in answers if both_ways != [case[2]] * 2] == []
