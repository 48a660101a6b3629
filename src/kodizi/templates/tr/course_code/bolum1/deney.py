"""Tutulan sayı değiştikçe aramanın nasıl daraldığını çizen uygulama."""

from kodizi.kit.app import Slider, with_sliders
from kodizi.kit.controls import status
from kodizi.kit.figure import Axis, Figure


def ara(tutulan: int) -> list[tuple[int, int, int]]:
    """Her turun alt sınırı, tahmini ve üst sınırı.

    >>> ara(75)
    [(1, 50, 100), (51, 75, 100)]
    """
    turlar = []
    alt, ust = 1, 100
    while True:
        tahmin = (alt + ust) // 2
        turlar.append((alt, tahmin, ust))
        if tahmin == tutulan:
            return turlar
        alt, ust = (tahmin + 1, ust) if tahmin < tutulan else (alt, tahmin - 1)


def ciz(tutulan: int) -> object:
    turlar = ara(tutulan)
    cizim = Figure(
        "Her turda kalan adaylar ve tahmin",
        x=Axis(0, 101, "Adaylar", ticks=[1, 25, 50, 75, 100]),
        y=Axis(-7.6, -0.4, "Tur", ticks={-tur: str(tur) for tur in range(1, 8)}, grid=False),
    )
    for tur, (alt, tahmin, ust) in enumerate(turlar, 1):
        cizim.bar((alt - 0.5, ust + 0.5), (-tur - 0.3, -tur + 0.3), legend="Kalan adaylar")
        cizim.point(tahmin, -tur, style="ink", legend="Tahmin")
    return cizim, status(f"{tutulan} sayısı {len(turlar)} tahminde bulundu.")


app = with_sliders(ciz, tutulan=Slider("Tutulan sayı", 1, 100, start=68))
