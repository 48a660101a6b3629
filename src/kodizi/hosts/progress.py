"""`/// progress`: the course's exercises as links, which the browser marks with a reader's work."""

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.util import AtomicString
from mkdocs.utils.meta import get_data
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block

from kodizi.blocks.exercise import ExerciseBlock
from kodizi.blocks.kinds.trace import TraceBlock
from kodizi.blocks.plan import Plan
from kodizi.course.problems import Problem
from kodizi.document.page import Fence, scan
from kodizi.render.page import Page

HEADING = re.compile(r"^# +(.+?)(?: *\{.*\})? *$", re.MULTILINE)


class Progress(Block):
    """Its argument names a folder of the docs, whose exercises alone are then counted."""

    NAME = "progress"
    ARGUMENT = None

    def on_create(self, parent: Element) -> Element:
        plan: Plan = self.config["plan"]
        page: Page = self.config["page"]
        folder = (plan.course.docs_dir / (self.argument or "").strip("/")).resolve()
        if not folder.is_dir():
            cause = f"the docs have no folder '{self.argument}'. Name one, or remove the name."
            page.report(Problem(page.place_of("/// progress"), cause))
        root = SubElement(parent, "kodizi-progress", {"data-search-exclude": ""})
        for name in plan.pages:
            is_counted = (plan.course.root / name).is_relative_to(folder)
            root.extend(_section(plan, name, posixpath.dirname(page.name), is_counted))
        return root


def _section(plan: Plan, name: str, start: str, is_counted: bool) -> Iterator[Element]:
    """A page that lists no exercise is still there, hidden: its keys tell what work is in use."""
    blocks = [found.block for found in plan.pages[name].found]
    exercises = [block for block in blocks if isinstance(block, ExerciseBlock)]
    keys = [block.key for block in blocks if isinstance(block, TraceBlock)]
    keys += [f"id:{exercise.id}" for exercise in exercises]
    if not keys:
        return
    # The host turns a link to a source file into the page's address.
    address = quote(posixpath.relpath(name, start))
    section = Element("div", {"class": "kz-card kz-panel", "data-keys": json.dumps(keys)})
    link = SubElement(SubElement(section, "p"), "a", href=address)
    link.text = AtomicString(_title(plan.pages[name].written) or posixpath.basename(name))
    if not (is_counted and exercises):
        section.set("hidden", "hidden")
    else:
        rows = SubElement(section, "ul")
        for block in exercises:
            row = SubElement(rows, "li", {"data-key": f"id:{block.id}"})
            with suppress(Problem):  # its own page reports it
                row.set("data-version", block.version(plan.result(block)["value"]))
            link = SubElement(row, "a", href=f"{address}#{block.id}")
            link.text = AtomicString(block.exercise.title)
    yield section


def _title(written: list[str]) -> str:
    text, meta = get_data("\n".join(written))
    lines = text.split("\n")
    for fence in reversed([found for found in scan(lines) if isinstance(found, Fence)]):
        del lines[fence.start : fence.end]  # a comment is not a heading
    heading = HEADING.search("\n".join(lines))
    return str(meta.get("title") or (re.sub(r"\\(\W)", r"\1", heading[1]) if heading else ""))


class ProgressExtension(BlocksExtension):
    def __init__(self, plan: Plan, page: Page) -> None:
        super().__init__()
        self._context = {"plan": plan, "page": page}

    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:
        block_mgr.register(Progress, self._context)
