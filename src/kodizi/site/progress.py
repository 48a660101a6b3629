"""The work that a course offers, page by page, for `/// progress`."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString

from kodizi.course.problems import Problem
from kodizi.document.document import Document
from kodizi.document.nodes import Prose
from kodizi.exercises.block import ExerciseBlock
from kodizi.exercises.homework import HomeworkBlock
from kodizi.site.page import CoursePage
from kodizi.site.runs import Runs

HEADING = re.compile(r"^# +(.+?)(?: *\{.*\})? *$", re.MULTILINE)


def progress_sections(
    pages: Iterable[CoursePage], runs: Runs, shown_on: str, counted: str
) -> Iterator[Element]:
    """A page that lists no exercise is still there, hidden: its keys tell what work is in use."""
    for page in pages:
        name, blocks = page.document.name, list(page.blocks())
        # Homework never counts as solved, because its page cannot know.
        exercises = [
            block
            for block in blocks
            if isinstance(block, ExerciseBlock) and not isinstance(block, HomeworkBlock)
        ]
        keys = page.saved_keys()
        if page.is_draft or not keys:
            continue
        # The host turns a link to a source file into the page's address.
        address = quote(posixpath.relpath(name, posixpath.dirname(shown_on)))
        section = Element("div", {"class": "kz-card kz-panel", "data-keys": json.dumps(keys)})
        link = SubElement(SubElement(section, "p"), "a", href=address)
        link.text = AtomicString(page_title(page.document))
        if exercises and Path(name).is_relative_to(counted):
            rows = SubElement(section, "ul")
            for block in exercises:
                row = SubElement(rows, "li", {"data-key": block.saved_as})
                with suppress(Problem):  # its own page reports it
                    row.set("data-version", block.version(runs.result(block)["value"]))
                link = SubElement(row, "a", href=f"{address}#{block.id}")
                link.text = AtomicString(block.exercise.title)
        else:
            section.set("hidden", "hidden")
        yield section


def page_title(document: Document) -> str:
    heading = HEADING.search("\n".join(n.written for n in document.nodes if isinstance(n, Prose)))
    written = re.sub(r"\\(\W)", r"\1", heading[1]) if heading else ""
    return str(document.meta.get("title") or written or posixpath.basename(document.name))
