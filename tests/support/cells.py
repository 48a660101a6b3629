"""Pages with cells, and a reader's view of one cell."""

import nbformat
from playwright.sync_api import expect

from browser.trace_pages import PYTHON_MS, CodeView
from support.folder import block


def cell(code, session="", options=""):
    return block(code, f'edit="on" {options}' + (f' session="{session}"' if session else ""))


def notebook(*cells, **metadata):
    """A string is a code cell."""
    made = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
    return nbformat.writes(nbformat.v4.new_notebook(cells=made, metadata=metadata))


def tagged(code, *tags):
    return nbformat.v4.new_code_cell(code, metadata={"tags": list(tags)})


class CellView(CodeView):
    def __init__(self, element):
        super().__init__(element)
        self.output = self.part("output")

    def part(self, name):
        return self.element.locator(f'[data-part="{name}"]').first

    def button(self, name):
        return super().button(name).first

    def shows(self, text):
        expect(self.output).to_have_text(text, timeout=PYTHON_MS)


def cells_of(page, selector="kodizi-cell"):
    return [CellView(element) for element in page.locator(selector).all()]
