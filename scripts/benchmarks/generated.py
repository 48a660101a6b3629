"""The generated course: each page has 2,500 words, 2 tables and 8 different examples."""

import random
from pathlib import Path

from benchmarks.course import OURS, PEER, Course
from benchmarks.programs import ordinary_program

PAGES, EXAMPLES, WORDS = 15, 8, 2500
HEAVY_SECONDS = 0.5
SYLLABLES = [start + vowel + end for start in "bçdgklmstyş" for vowel in "aeıioöuü" for end in "nr"]
LIGHT = """\
def pay(n):
    return sum(range(n)) % {modulus}

paylar = []
for tur in range(1, 9):
    paylar.append(pay({size} * tur))
ozet = {{"en az": min(paylar), "en çok": max(paylar)}}
print(paylar)
print(ozet)"""
# It watches the processor's clock: a count of rounds, set beforehand, drifts with the machine.
HEAVY = """\
import time

def hesapla(saniye):
    toplam, bitis = {start}, time.process_time() + saniye
    while time.process_time() < bitis:
        for i in range(10_000):
            toplam = (toplam + i * i) % 1000003
    return toplam >= 0

print(hesapla({seconds}))"""


def _page(number: int, is_heavy: bool, is_long: bool, options: str) -> str:
    chance = random.Random(number)
    # One vocabulary for all pages, as in a real course: it sets the size of the search index.
    spelling = random.Random(0)
    words = ["".join(spelling.choices(SYLLABLES, k=spelling.randint(1, 3))) for _ in range(3000)]

    def text(length: int) -> str:
        return " ".join(chance.choices(words, k=length)).capitalize()

    parts = [f"# {text(3)}"]
    for index in range(EXAMPLES):
        serial = number * EXAMPLES + index
        code = LIGHT.format(modulus=101 + serial, size=3000 + serial % 100)
        if is_heavy and index == 0:
            code = HEAVY.format(start=serial, seconds=HEAVY_SECONDS)
        if is_long:
            code = ordinary_program(serial)
        parts.append(f"## {text(3)}")
        parts += [f"{text(WORDS // EXAMPLES // 4 - 2)} **{text(2)}**." for _ in range(4)]
        parts.append(f'```python exec="on" {options}\n{code}\n```')
        if index % 4 == 0:
            rows = [f"| {text(1)} | {chance.randrange(100)} | {text(2)} |" for _ in range(6)]
            parts.append("\n".join([rows[0], "|---|---|---|", *rows[1:]]))
    return "\n\n".join(parts) + "\n"


def generate(
    folder: Path,
    *,
    is_peer: bool = False,
    is_heavy: bool = False,
    is_long: bool = False,
    is_traced: bool = False,
    pages: int = PAGES,
) -> Course:
    options = 'trace="on"' if is_traced else 'source="above" result="text"'
    files = {
        f"docs/{f'sayfa{n}' if n else 'index'}.md": _page(n, is_heavy, is_long, options)
        for n in range(pages)
    }
    return Course(folder, {"mkdocs.yml": PEER if is_peer else OURS, **files})
