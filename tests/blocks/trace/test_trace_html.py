"""The HTML that a trace is built into."""

import gzip
import json
from html.parser import HTMLParser

from hypothesis import example, given, settings
from hypothesis import strategies as st

from kodizi.blocks.trace.html import render_trace
from kodizi.render.listing import render_listing

MARKUP = """</pre></script><b a='1' c="2">&amp;"""


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text = ""
        self.tags = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    @property
    def example(self):
        return json.loads(self.tags[0][1]["data-example"])


def rendered(*, code="pass", output=(), note="", title=None):
    start = {"event": "start", "line": 0, "push": [(0, "", 0)], "note": note}
    steps = [start, {"event": "line", "line": 1}]
    trace = {"steps": steps, "loops": [], "truncated": False, "window": 20}
    html = render_trace(
        {"kind": "program", "code": code},
        {"output": list(output), "error": None, "trace": trace},
        key=MARKUP,
        title=title,
        editable=True,
        language="tr",
        publish=None,
    )
    return Parsed(html)


@settings(derandomize=True, deadline=None)
@given(st.text("\n\t\f ab1'\"#<>&{}()\\:fş\u2028"))
@example('\n\nif a<b:\n\tx = """1\n\n\t2"""  \n\n')
def test_a_listing_is_the_code_as_written_with_one_element_a_line(code):
    html = render_listing(code + "\n")
    assert Parsed(html).text == code + "\n"
    assert html.count("\n</span>") == code.count("\n") + 1


def test_a_listing_is_highlighted():
    assert '<span class="k">def</span> <span class="nf">f</span>' in render_listing("def f(): ...")


def test_code_output_notes_and_names_stay_text():
    page = rendered(code=MARKUP, output=[("out", MARKUP)], note=MARKUP, title=MARKUP)
    table = {"table", "thead", "tbody", "tr", "th", "td"}  # of notes, for paper
    assert {tag for tag, _ in page.tags} == {"kodizi-trace", "div", "span", "pre", *table}
    assert page.text.count(MARKUP) == 4
    assert page.tags[0][1]["data-key"] == MARKUP
    assert page.example["program"]["code"] == MARKUP
    assert page.example["trace"]["steps"][0]["note"] == MARKUP


def test_notes_are_not_in_the_text_that_search_reads(folder):
    folder.write({"mkdocs.yml": "site_name: A\ntheme: kodizi\nplugins: [search, kodizi]"})
    assert "gizli" in folder.page('```python exec="on" trace="on"\nacik = 1  #: gizli\n```').html()
    index = (folder.root / "site/search/search_index.json").read_text("utf-8")
    assert "acik" in index
    assert "gizli" not in index


def test_only_data_urls_become_images():
    images = ["data:image/png;base64,AA==", "figure.png", "data:text/html,x"]
    page = rendered(output=[("image", image) for image in images])
    assert [attributes["src"] for tag, attributes in page.tags if tag == "img"] == images[:1]


LONG = """```python exec="on" trace="on"
import os
class Kutu: ...
toplam = 0
for sayi in range(2000):
    if sayi %% 3:
        toplam += sayi  #: Toplam {toplam} oldu.
%s
```"""


def published_trace(folder):
    page = Parsed("<kodizi-trace" + folder.html().partition("<kodizi-trace")[2])
    data = (folder.root / "site/assets/kodizi-course" / page.example["trace"]).read_bytes()
    return page, json.loads(gzip.decompress(data))


def test_a_long_trace_is_published_compressed_and_its_page_is_laid_out_as_if_embedded(folder):
    page, trace = published_trace(folder.page(LONG % ""))
    assert len(trace["steps"]) > 5000
    embedded = render_trace(
        page.example["program"],
        {"output": [], "error": None, "trace": trace},
        key=page.tags[0][1]["data-key"],
        title=None,
        editable=True,
        language="tr",
        publish=None,
    )
    expected = Parsed(embedded)
    assert page.tags[1 : len(expected.tags)] == expected.tags[1:]
    assert page.text.startswith(expected.text)
    assert "Toplam 1332667 oldu." in page.text
    assert sum(path.stat().st_size for path in (folder.root / ".cache/kodizi/runs").iterdir()) < 1e5


def test_a_long_trace_shows_nothing_of_the_building_machine(folder):
    _, trace = published_trace(folder.page(LONG % "yer, ad = os.getcwd(), repr(Kutu())"))
    last = json.dumps(trace["steps"][-2:])
    assert "'/course_code'" in last
    assert "0x7f0000001000" in last
