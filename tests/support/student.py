"""A small course to work in, and a student's hands."""

import json
from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1] / "browser" / "work" / "samples"
SUM = "toplam = 0\nfor pay in [1, 2]:\n    toplam += pay\nprint(toplam)"
UNNAMED = "kisiler = ['Ada', 'Can']\nfor kisi in kisiler:\n    print(kisi)"
NUMBER = (
    "/// exercise | Çarpım\n    id: carpim\n\n"
    "Kaç eder?\n\n@number {}: Sonuç\n@solution: Çarpın.\n///\n"
)
CHOICE = (
    "/// exercise | Seçim\n    id: secim\n\nHangisi?\n\n"
    "@{}\n@reason: Öyle.\n@{}\n@reason: Böyle.\n///\n"
)
CODE = """
/// exercise | İki kat
    id: kat

Yazın.

@starter
```python
def kat(x):
    return 0
```
@answer
```python
def kat(x):
    return 2 * x
```
@tests
```python
assert kat(3) == 6
```
@solution: Çarpın.
///
"""


def fence(code, options=""):
    return f'```python exec="on" trace="on" {options}\n{code}\n```\n\n'


COURSE = {
    "course_code/toplam.py": SUM + "\n",
    "course_code/paket/__init__.py": "",
    "course_code/paket/hesap.py": "from .sabit import KAT\n\ndef katla(x):\n    return KAT * x\n",
    "course_code/paket/sabit.py": "KAT = 3\n",
    "course_code/veri.txt": "ışık",
    "docs/index.md": "# Giriş\n\n"
    + fence("", 'file="toplam.py" title="Toplam"')
    + fence(UNNAMED, 'title="Kişiler"')
    + NUMBER.format("6 * 7")
    + "\n"
    + CHOICE.format("right: Elma", "wrong: Armut"),
    "docs/ikinci ölçü.md": "# İkinci\n\n" + fence("", 'file="toplam.py" title="Toplam"'),
    "docs/ilerleme.md": "# İlerleme\n\n/// progress\n///\n",
}


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def trace(page, title="Toplam"):
    return page.locator("kodizi-trace", has=page.locator(".kz-trace-title", has_text=title))


def editor(block):
    return block.get_by_role("textbox", name="Python")


def write(block, code):
    press(block, "Düzenle")
    editor(block).fill(code)
    expect(block).to_have_js_property("code", code)


def solve(page):
    page.locator("#carpim").get_by_role("textbox").fill("42")
    press(page.locator("#carpim"), "Kontrol et")
    expect(page.locator("#carpim")).to_have_attribute("data-solved", "")


def stored(page):
    items = page.evaluate("({...localStorage})")
    return {name: json.loads(text) for name, text in items.items() if name.startswith("kodizi ")}


def downloaded(page, scope, name):
    with page.expect_download() as waiting:
        press(scope, name)
    return waiting.value


def load_backup(page, data):
    file = {"name": "yedek.json", "mimeType": "application/json", "buffer": data}
    page.locator("kodizi-progress input[type=file]").set_input_files(file)


def dealt(key="4 * a", most=30):
    return (
        "/// exercise | Çevre\n    id: cevre\n    deal: on\n\n"
        "Kenarı `#!value a` olan karenin çevresi?\n\n"
        f"@setup\n```python\nimport random\na = random.randint(5, {most})\n```\n"
        f"@number {key}: Çevre\n@solution: Dört kenar.\n///\n\n"
    )


# An instructor's app, in a fence and without an id.
QUIZ = """\
from dataclasses import dataclass, field as made
from kodizi.kit.app import App
from kodizi.kit.controls import button, field, form, share, status

@dataclass
class Quiz:
    level: int = 1
    words: set = made(default_factory=set)

def update(quiz, action):
    return Quiz(quiz.level + 1, quiz.words | {action.fields["word"]})

def view(quiz):
    return (
        status(f"Level {quiz.level}: ", " ".join(sorted(quiz.words))),
        form(field("Word", "word"), button("Add", "add", look="primary")),
        share("Share", "a&b=ç #<"),
    )

app = App(Quiz(), update, view, open_link=lambda quiz, text: Quiz(9, {text}))
"""


def app_fence(code, options=""):
    return f'```python exec="on" app="on" {options}\n{code}```\n\n'
