"""The HTML that a trace is built into."""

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


def rendered(*, code="pass", output=(), note="", lines=1, title=None, publish=None):
    start = {"event": "start", "line": 0, "push": [(0, "", 0)], "note": note}
    steps = [start, *[{"event": "line", "line": 1}] * lines]
    trace = {"steps": steps, "loops": [], "truncated": False, "window": 20}
    html = render_trace(
        {"kind": "program", "code": code},
        {"output": list(output), "error": None, "trace": trace},
        key=MARKUP,
        title=title,
        editable=True,
        language="tr",
        publish=publish,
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


def test_a_long_trace_is_published_instead_of_embedded():
    files = {}

    def publish(suffix, data):
        files["long" + suffix] = data
        return "long" + suffix

    assert rendered(lines=2000, publish=publish).example["trace"] == "long.json"
    assert len(json.loads(files["long.json"])["steps"]) == 2001
