"""Pages with cells, and a reader's view of one cell."""

import nbformat
from playwright.sync_api import expect

from browser.trace_pages import PYTHON_MS
from support.folder import block


def cell(code, session="", options=""):
    return block(code, f'edit="on" {options}' + (f' session="{session}"' if session else ""))


def notebook(*cells, **metadata):
    """A string is a code cell."""
    made = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
    return nbformat.writes(nbformat.v4.new_notebook(cells=made, metadata=metadata))


def tagged(code, *tags):
    return nbformat.v4.new_code_cell(code, metadata={"tags": list(tags)})


class CellView:
    def __init__(self, element):
        self.element = element
        self.editor = element.get_by_role("textbox", name="Python")
        self.output = self.part("output")

    def part(self, name):
        return self.element.locator(f'[data-part="{name}"]').first

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True).first

    def press(self, name):
        self.button(name).click()

    def write(self, code):
        self.press("Düzenle")
        self.editor.fill(code)

    def run(self, code=None):
        if code is not None:
            self.write(code)
        self.press("Çalıştır")
        expect(self.button("Çalıştır")).to_be_visible(timeout=PYTHON_MS)

    def shows(self, text):
        expect(self.output).to_have_text(text, timeout=PYTHON_MS)


def cells_of(page, selector="kodizi-cell"):
    return [CellView(element) for element in page.locator(selector).all()]
