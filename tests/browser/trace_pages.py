"""A small course with one trace on each page, and a reader's view of that trace."""

from pathlib import Path

from playwright.sync_api import expect

BISECTION = Path(__file__).parents[2] / "course_code" / "bolum11" / "kes_noktasi.py"

PROGRAMS = {
    "sum": """
def iki_kat(x):
    return 2 * x

toplam = 0
for pay in [0.25, 0.5]:
    toplam += iki_kat(pay)  #: {pay} eklendi; toplam {toplam:.2f} oldu.
    print(toplam)
""",
    "values": """
from fractions import Fraction

class Kisi:
    def __init__(self):
        self.ad = "Ayşe"

liste = [1, [2, 3]]
sozluk = {"a": 1}
kume = {7}
bos = set()
demet = (1,)
kesir = Fraction(1, 3)
kisi = Kisi()
metin = "<b>kalın</b>"
uzun = list(range(1000))
liste.append(4)
""",
    "alias": """
a = [1, 2]
b = [1, 2]
c = a
c.append(3)
a = None
b.append(b)
""",
    "events": """
def say():
    yield 1
    yield 2

for n in say():
    try:
        1 / (n - 1)
    except ZeroDivisionError:
        pass
""",
    "deep": """
def derin(n):
    return 0 if n == 0 else 1 + derin(n - 1)

print(derin(40))
""",
    "long": """
for i in range(20000):
    print("satır", i)
""",
    "input": """
import random
import sys

print(random.random())
print("uyarı", file=sys.stderr)
ad = input("Adınız? ")
yas = input("Yaşınız? ")
print("Merhaba", ad, yas)

# Girdi:
# Ayşe
# 20

# Çıktı değişken
""",
    "raises": """
pay = 1
pay / 0

# Beklenen hata: ZeroDivisionError
""",
}


def fence(code, options=""):
    return f'```python exec="on" trace="on"{options}\n{code.strip()}\n```\n'


COURSE = {
    "course_code/kes_noktasi.py": BISECTION.read_text(encoding="utf-8"),
    "docs/index.md": "# Giriş\n\n[Toplama git](sum.md)\n",
    "docs/bisection.md": '# Bölme\n\n```python exec="on" trace="on" file="kes_noktasi.py"\n```\n',
    "docs/fixed.md": "# Sabit\n\n" + fence("print(1)", ' browser="off"'),
    **{f"docs/{name}.md": f"# {name}\n\n{fence(code)}\nSon.\n" for name, code in PROGRAMS.items()},
}

# Starting Python on a busy machine takes far longer than anything else that a test waits for.
PYTHON_MS = 90_000


class CodeView:
    """A widget whose code a reader edits and runs."""

    def __init__(self, element):
        self.element = element
        self.editor = element.get_by_role("textbox", name="Python")

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    def press(self, name, times=1):
        for _ in range(times):
            self.button(name).click()

    def write(self, code):
        self.press("Düzenle")
        self.editor.fill(code)

    def run(self, code=None):
        """Run `code`, or what is there, and wait until the run is over."""
        if code is not None:
            self.write(code)
        self.press("Çalıştır")
        expect(self.button("Çalıştır")).to_be_visible(timeout=PYTHON_MS)


class TraceView(CodeView):
    def __init__(self, page):
        super().__init__(page.locator("kodizi-trace"))
        self.page = page
        self.scrubber = self.element.get_by_role("slider")
        self.line = self.part("code").locator("[aria-current]")

    def part(self, name):
        return self.element.locator(f'[data-part="{name}"]')

    def variable(self, name):
        return self.part("variables").locator(f'[data-name="{name}"]')

    def value(self, name):
        return self.variable(name).locator(".kz-value")

    def go(self, step):
        expect(self.scrubber).not_to_have_attribute("max", "0")
        self.scrubber.fill(str(step))

    def notes(self):
        self.go(0)
        found = []
        while self.button("Sonraki not").is_enabled():
            self.press("Sonraki not")
            found.append(self.part("note").inner_text())
        return found
