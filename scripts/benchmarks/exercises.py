"""A cold build of a course of 1,000 exercises, of every kind in turn."""

from collections.abc import Iterator
from string import Template

from benchmarks.bench import Bench
from benchmarks.builds import warm_up
from benchmarks.course import OURS, Course
from benchmarks.table import Row

PAGES, ON_A_PAGE = 50, 20
NUMBER = """
Bir torbada $n kırmızı ve `#!value mavi` mavi top var. Çekilen topun kırmızı olma olasılığı nedir?

@setup
```python
from fractions import Fraction

kirmizi, mavi = $n, $n // 2 + 1
```
@number Fraction(kirmizi, kirmizi + mavi): Olasılık
@mistake Fraction(kirmizi, mavi): Paydada **bütün** toplar olmalı.
@hint: Önce topları sayın.
@solution: Toplam `#!value kirmizi + mavi` top var; olasılık $$k / (k + m)$$ olur.
"""
DEALT = """\
    deal: on

`#!value a` ile `#!value b` sayılarının ortalaması kaçtır?

@setup
```python
from random import sample

a, b = sample(range(2, $n), 2)
```
@number (a + b) / 2: Ortalama
@mistake a + b: Bu, toplamları.
@solution: $$\\frac{`#!value a` + `#!value b`}{2}$$
"""
CHOICE = """
`$n // 7` ifadesinin değeri hangi türdendir?

@choice isinstance($n // 7, int): `int`
@reason: İki tam sayının taban bölümü tam sayıdır.
@choice isinstance($n // 7, float): `float`
@reason: Ondalık sonucu `/` verir.
@wrong: `str`
@reason: İfadede metin yok.
"""
OUTPUT = """
Bu program ne yazdırır?

@output
```python
ilk = [$n]
ikinci = ilk
ikinci.append(len(ilk))
print(ilk)
```
@mistake "[$n]": Atama listeyi kopyalamaz.
@solution: İki ad da aynı listeyi gösterir.
"""
TRACE = """
Döngüyü izleyin.

@trace
```python
toplam = $n
for sayi in (3, 4, 5):
    toplam += sayi * sayi
```
@predict toplam 2: İlk turdan sonra `toplam`
@predict toplam: İkinci turdan sonra
@solution: Sonunda `#!value toplam` olur.
"""
CODE = """
Listedeki sayılardan $n sınırını aşanların toplamını döndürün.

@starter
```python
def topla(sayilar):
    return 0
```
@answer
```python
def topla(sayilar):
    return sum(sayi for sayi in sayilar if sayi > $n)
```
@tests
```python
assert topla([]) == 0
assert topla([$n]) == 0, "Sınırın kendisi sayılmaz."
for fazla in (1, 5, 40):
    assert topla([1, $n + fazla]) == $n + fazla
```
@mistake answer.replace(">", ">="): Sınıra eşit olanı da topladınız.
@hint: Her sayıyı sınırla karşılaştırın.
@solution: Bir üreteç sayıları süzer, `sum` toplar.
"""
PARSONS = """
Satırları, işlev $n sayısının katlarını sayacak biçimde dizin.

@parsons
```python
def say(sayilar):
    adet = 0
    for sayi in sayilar:
        if sayi % $n == 0:
            adet += 1
    return adet
```
@tests
```python
assert say([]) == 0
assert say([$n, 1, 2 * $n]) == 2
```
@solution: Sayaç döngüden önce sıfırlanır.
"""
KINDS = [NUMBER, CODE, CHOICE, OUTPUT, CODE, TRACE, NUMBER, PARSONS, CODE, DEALT]


def _exercise(serial: int) -> str:
    body = Template(KINDS[serial % len(KINDS)]).substitute(n=20 + serial)
    return f"/// exercise | Soru {serial + 1}\n    id: soru-{serial}\n{body}///\n\n"


def generate(bench: Bench, pages: int = PAGES) -> Course:
    files = {"mkdocs.yml": OURS}
    for page in range(pages):
        exercises = map(_exercise, range(page * ON_A_PAGE, (page + 1) * ON_A_PAGE))
        name = f"hafta{page}" if page else "index"
        files[f"docs/{name}.md"] = f"# Hafta {page + 1}\n\n{''.join(exercises)}"
    return Course(bench.folder, files)


def measure(bench: Bench) -> Iterator[Row]:
    warm_up(bench)
    generate(bench, pages=1).build()
    course = generate(bench)
    [cold] = bench.in_turns(2, course.processor_seconds_cold)
    yield Row("1,000 exercises: processor time of a cold build", cold, at_most=23)
    yield Row("1,000 exercises: rebuild after a prose edit", [course.rebuild()])
