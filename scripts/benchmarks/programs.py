"""Ordinary programs of a first course. Each takes milliseconds, and over 10,000 steps."""

from string import Template

# Each comes with the least `n` that it is given.
PROGRAMS = [
    (
        8000,
        """\
n = $n
asal = [True] * (n + 1)
for i in range(2, n + 1):
    if asal[i]:
        for j in range(i * i, n + 1, i):
            asal[j] = False
print(sum(asal[2:]))""",
    ),
    (
        120,
        """\
sayilar = [(i * 7919) % 1009 for i in range($n)]
for son in range(len(sayilar) - 1, 0, -1):
    for i in range(son):
        if sayilar[i] > sayilar[i + 1]:
            sayilar[i], sayilar[i + 1] = sayilar[i + 1], sayilar[i]
print(sayilar[:10])""",
    ),
    (
        70,
        """\
a = "".join("ACGT"[i * i % 7 % 4] for i in range($n))
b = "".join("ACGT"[i * 5 % 11 % 4] for i in range($n))
tablo = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
for i in range(1, len(a) + 1):
    for j in range(1, len(b) + 1):
        if a[i - 1] == b[j - 1]:
            tablo[i][j] = tablo[i - 1][j - 1] + 1
        else:
            tablo[i][j] = max(tablo[i - 1][j], tablo[i][j - 1])
print(tablo[-1][-1])""",
    ),
    (
        600,
        """\
def ara(liste, hedef):
    alt, ust = 0, len(liste) - 1
    while alt <= ust:
        orta = (alt + ust) // 2
        if liste[orta] == hedef:
            return orta
        if liste[orta] < hedef:
            alt = orta + 1
        else:
            ust = orta - 1
    return None

kareler = [i * i for i in range($n)]
bulunan = 0
for sayi in range($n):
    if ara(kareler, sayi * 9) is not None:
        bulunan += 1
print(bulunan)""",
    ),
    (
        85,
        """\
def bozdur(tutar, paralar):
    if tutar == 0:
        return 1
    if tutar < 0 or not paralar:
        return 0
    return bozdur(tutar - paralar[0], paralar) + bozdur(tutar, paralar[1:])

print(bozdur($n, (50, 25, 10, 5, 1)))""",
    ),
    (
        160,
        """\
sayilar = [(i * 613) % 997 for i in range($n)]
for i in range(1, len(sayilar)):
    deger, j = sayilar[i], i
    while j > 0 and sayilar[j - 1] > deger:
        sayilar[j] = sayilar[j - 1]
        j -= 1
    sayilar[j] = deger
print(sayilar[-5:])""",
    ),
    (
        200,
        """\
esyalar = [(3 + i * 7 % 19, 10 + i * 13 % 37) for i in range(30)]
en_iyi = [0] * ($n + 1)
for agirlik, deger in esyalar:
    for yer in range($n, agirlik - 1, -1):
        en_iyi[yer] = max(en_iyi[yer], en_iyi[yer - agirlik] + deger)
print(en_iyi[-1])""",
    ),
    (
        500,
        """\
def sirala(liste):
    if len(liste) < 2:
        return liste
    orta = len(liste) // 2
    sol, sag = sirala(liste[:orta]), sirala(liste[orta:])
    sonuc, i, j = [], 0, 0
    while i < len(sol) and j < len(sag):
        if sol[i] <= sag[j]:
            sonuc.append(sol[i])
            i += 1
        else:
            sonuc.append(sag[j])
            j += 1
    return sonuc + sol[i:] + sag[j:]

print(sirala([(i * 389) % 1013 for i in range($n)])[:8])""",
    ),
    (
        1500,
        """\
from collections import deque

komsular = {i: [(i * 2) % $n, (i * 3 + 1) % $n, (i + 7) % $n] for i in range($n)}
uzaklik, sira = {0: 0}, deque([0])
while sira:
    dugum = sira.popleft()
    for komsu in komsular[dugum]:
        if komsu not in uzaklik:
            uzaklik[komsu] = uzaklik[dugum] + 1
            sira.append(komsu)
print(len(uzaklik), max(uzaklik.values()))""",
    ),
    (
        300,
        """\
en_uzun = (0, 0)
for ilk in range(1, $n):
    sayi, adim = ilk, 0
    while sayi != 1:
        sayi = sayi // 2 if sayi % 2 == 0 else 3 * sayi + 1
        adim += 1
    en_uzun = max(en_uzun, (adim, ilk))
print(en_uzun)""",
    ),
]


def ordinary_program(serial: int) -> str:
    """No two are the same."""
    size, kind = divmod(serial, len(PROGRAMS))
    least, code = PROGRAMS[kind]
    return Template(code).substitute(n=least + size * max(1, least // 50))
