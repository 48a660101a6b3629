"""A trace's last drawing goes on paper. The page has it only as data for its stepper."""

import gzip
import json
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from kodizi.kit.html import raw, tag
from kodizi.runtime.protocol import Trace
from kodizi.site.build import PUBLISHED


def add_drawings(content: Tag, site: Path) -> None:
    for element in content.select("kodizi-trace:has([data-pictures]):not(kodizi-exercise *)"):
        steps = _trace_of(element, site)["steps"]
        if last := next((step["drawing"] for step in reversed(steps) if "drawing" in step), ""):
            drawing = BeautifulSoup(tag.div(raw(last), class_="kz-last-drawing"), "html.parser")
            element.select(".kz-output")[0].insert_before(drawing)


def _trace_of(element: Tag, site: Path) -> Trace:
    trace: Trace | str = json.loads(str(element["data-example"]))["trace"]
    if isinstance(trace, str):
        stored: Trace = json.loads(gzip.decompress((site / PUBLISHED / trace).read_bytes()))
        return stored
    return trace
