"""A homework with every kind of exercise, and hand-ins as its page would write them."""

import json

from bs4 import BeautifulSoup

from kodizi.marking.variant import variant_of

# Each secret has GIZLI in it, or is one of these numbers.
SECRET_NUMBERS = ["918273", "564738", "86419753", "777000777"]
PAGE = """\
---
homework: true
---

# Birinci ödev

```python exec="on" session="odev"
from GIZLI_hesap import buyuk
```

/// exercise | Kıstır
    id: clamp
    points: 10

`x` sayısını 0 ile 1 arasına getirin.

@starter
```python
def clamp(x):
    return x
```
@answer
```python file="odev/GIZLI_yanit.py"
```
@tests
```python
assert clamp(2) == 1
```
@secret
```python
from odev.GIZLI_olcut import ALT

assert clamp(-564738) == ALT, "GIZLI ileti"
assert clamp(0.5) == 0.5
```
@mistake
Alt sınır unutulmuş. GIZLI
```python
def clamp(x):
    return min(x, 1)  # GIZLI
```
@hint: GIZLI ipucu
@solution: GIZLI çözüm ![şekil](GIZLI_sekil.svg)

```python exec="on" session="odev"
print("GIZLI çıktı")
```
///

/// exercise | Sayılar
    id: sums
    points: 3

Üç sayı yazın.

@number buyuk: Büyük
@mistake 7: GIZLI yanılgı $\\frac{1}{2}$
@number 1 / 4: Çeyrek
@also 0.3: GIZLI de olur
@number 5: Beş
@solution: GIZLI `#!value buyuk`
///

/// exercise | Çarpım
    id: dealt
    deal: on
    points: 2,5

$`#!value a` \\cdot `#!value b`$ kaçtır?

@setup
```python
from random import sample

a, b = sample(range(100, 999), 2)  # GIZLI
```
@number a * b: Çarpım
@solution: GIZLI `#!value a * b + 777000777`
///

/// exercise | Seçim
    id: pick
    select: all

Hangileri asal?

@right: iki
@reason: GIZLI bir
@wrong: dört
@reason: GIZLI dört çifttir
@choice 7 % 2 == 1: yedi
@reason: GIZLI üç
///

/// exercise | Çıktı
    id: output

Ne yazar?

@output
```python file="odev/program.py"
```
@mistake "0": GIZLI sıfır
@solution: GIZLI
///

/// exercise | İz
    id: trace

Değeri bulun.

@trace
```python
n = 12345679
n *= 7
```
@predict n 2: `n`
@solution: GIZLI
///

/// exercise | Dizme
    id: lines

Satırları dizin.

@parsons
```python
def double(x):
    return 2 * x
```
@distractor: GIZLI kare
```python
return x * x
```
@tests
```python
assert double(2) == 4
assert double(1) == 2
```
@solution: GIZLI
///

/// exercise | Dosya
    id: data

Dosyadaki satırları sayın.

@starter
```python
def count(name): ...
```
@answer
```python
--8<-- "docs/GIZLI_parca.txt"
```
@tests
```python
assert count("a" + "cik") == 2
```
@secret
```python
assert count("sak" + "li") == 3
```
@solution: GIZLI
///

/// exercise | Açıklama
    id: why
    points: 4

Neden?

@open
@point: GIZLI ölçüt
@solution: GIZLI örnek yanıt
///
"""
COUNT = 'def count(name):\n    return len(open(f"veri/{name}.txt").readlines())\n'
FILES = {
    "mkdocs.yml": """\
site_name: Ders
site_url: http://127.0.0.1/hoca/ders/
theme: {name: kodizi, language: tr}
markdown_extensions: [kodizi, pymdownx.snippets]
plugins: [search, kodizi]
""",
    "docs/index.md": "# Ders\n\n/// progress\n///\n",
    "docs/odev.md": PAGE,
    "docs/GIZLI_sekil.svg": "<svg xmlns='http://www.w3.org/2000/svg'><!-- GIZLI --></svg>",
    "docs/GIZLI_parca.txt": COUNT + "# GIZLI\n",
    "course_code/GIZLI_hesap.py": "buyuk = 918273\n",
    "course_code/odev/GIZLI_yanit.py": (
        "from odev.GIZLI_yardim import sinirla\n\n\ndef clamp(x):\n    return sinirla(x)\n"
    ),
    "course_code/odev/GIZLI_yardim.py": "def sinirla(x):\n    return max(0, min(x, 1))\n",
    "course_code/odev/GIZLI_olcut.py": "ALT = 0\n",
    "course_code/odev/program.py": "print(306091 * 3)\n\n# Beklenen çıktı:\n# 918273\n",
    "course_code/veri/acik.txt": "a\nb\n",
    "course_code/veri/sakli.txt": "GIZLI\nb\nc\n",
    "course_code/serbest.py": "PI = 3\n",
}
CLAMP = "def clamp(x):\n    return sorted([0, x, 1])[1]"


class Page:
    """Knows only what a student's browser knows."""

    def __init__(self, path):
        soup = BeautifulSoup(path.read_text("utf-8"), "html.parser")
        self.site = json.loads(soup.select_one("[data-kodizi-site]")["data-kodizi-site"])
        self.exercises = {each["id"]: each for each in soup.select("kodizi-exercise")}

    def data(self, name):
        return json.loads(self.exercises[name]["data-exercise"])["homework"]

    def values(self, name, number):
        variants = self.data(name)["variants"]
        return variants[variant_of(number, name, len(variants))]

    def hand_in(self, number, name="Ayşe Işık", saved="2027-01-04T10:00:00.000Z", **answers):
        return {
            "kodizi": "hand-in",
            "format": 1,
            "course": self.site["course"],
            "homework": self.site["page"],
            "name": name,
            "number": number,
            "saved": saved,
            "answers": {
                each: {
                    "version": element["data-version"],
                    "values": self.values(each, number),
                    "answer": answers.get(each),
                    "text": str(answers.get(each, "")),
                }
                for each, element in self.exercises.items()
            },
        }

    def file(self, *arguments, **answers):
        return json.dumps(self.hand_in(*arguments, **answers), ensure_ascii=False).encode()
