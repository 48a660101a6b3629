"""Wherever a block is nested, it runs exactly once and knows its true line."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kodizi.document.lines import numbered
from kodizi.document.nodes import Prose, walk
from kodizi.document.scanner import scan

# The lines that open it, what its content is prefixed with, and the tag that it makes.
NESTS = [
    (["1. Madde", ""], "    ", "<ol>"),
    (["- Madde", ""], "\t", "<ul>"),
    ([], "> ", "<blockquote>"),
    (['!!! note "Not"', ""], "    ", 'class="admonition note"'),
    (['??? tip "İpucu"', ""], "    ", "<details"),
    (['=== "Sekme"', ""], "    ", "tabbed-block"),
]


def nested(chance, depth, numbers, tags):
    """Each block prints its own number, which stands on its second line."""
    lines = []
    for _ in range(chance.randint(1, 3)):
        lines += ["Ara metin.", ""]
        kind = chance.randrange(6) if depth else chance.randrange(3)
        if kind == 0:
            marker = chance.choice(["```", "~~~", "````"])
            lines += [f'{marker}python exec="on"', f'print("B{next(numbers)}B")', marker, ""]
        elif kind == 1:
            lines += [f'Değer `#!value "B{next(numbers)}B"` olur.', ""]
        elif kind == 2:
            lines += ["`````markdown", '```python exec="on"', "1 / 0", "```", "`````", ""]
        else:
            opening, prefix, tag = chance.choice(NESTS)
            tags.append(tag)
            inner = nested(chance, depth - 1, numbers, tags)[:-1]
            prefix = prefix if depth == 3 else prefix.expandtabs(4)
            lines += [*opening, *(prefix + line for line in inner), ""]
    return lines


@pytest.mark.parametrize("seed", range(3))
def test_each_nested_block_runs_once_at_its_true_line(folder, seed):
    chance, numbers, tags = random.Random(seed), iter(range(10**6)), []
    files = {"parca.txt": "\n".join(nested(chance, 2, numbers, tags))}
    pages = ["\n".join(nested(chance, 3, numbers, tags)) for _ in range(12)]
    files["docs/index.md"] = "---\ntitle: A\n---\n\n" + "\n".join([*pages, '--8<-- "parca.txt"'])
    places = {
        int(found[1]): f"{name}:{number}"
        for name, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (found := re.search(r'"B(\d+)B"', line))
    }
    html = folder.write(files).html()
    assert sorted(map(int, re.findall(r"B(\d+)B", html))) == sorted(places) != []
    assert [tag for tag in set(tags) if html.count(tag) != tags.count(tag)] == []

    folder.write({name: re.sub(r'"(B\d+B)"', r"\1", text) for name, text in files.items()})
    told = [re.match(r"(?s)(\S+): .*?name 'B(\d+)B'", problem) for problem in folder.problems()]
    assert sorted((int(each[2]), each[1]) for each in told) == sorted(places.items())


PIECES = ["```", "~~~", "///", "/// steps", "<!--", "-->", "$", "$$", "`", "`#!value x`", "](", ")"]
PIECES += ["\n", "\n", "\n\n", "> ", "    ", "1. ", "\t", "a", "\\", '="', "\u00a0"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_scanned_with_no_line_lost_or_moved(text):
    lines = numbered(text, "a.md")
    nodes = scan(lines)
    assert [line for node in nodes for line in node.lines] == lines
    for node in walk(nodes):
        for value in node.values if isinstance(node, Prose) else ():
            assert value.written.partition("\n")[0] in lines[value.place.line - 1].text
