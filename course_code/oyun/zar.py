"""Tohumdan türeyen, her Python sürümünde aynı çıkan rastgele seçimler."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from oyun.kurallar import OyunHatasi

Oge = TypeVar("Oge")

EN_BUYUK_TOHUM = 2**32 - 1


class Zar:
    """Yalnız random() kullanır: Python, choice ve shuffle'ın aynı kalacağına söz vermez.

    `akis`, aynı tohumdan birbirinden bağımsız diziler almaya yarar.

    >>> Zar(1).cek(range(10), 3)
    [1, 8, 7]
    """

    def __init__(self, tohum: int, akis: int = 0) -> None:
        if not isinstance(tohum, int) or not 0 <= tohum <= EN_BUYUK_TOHUM:
            raise OyunHatasi(f"Tohum 0 ile {EN_BUYUK_TOHUM} arasında bir tam sayı olmalı.", "tohum")
        self._uretec = Random(akis * (EN_BUYUK_TOHUM + 1) + tohum)

    def cek(self, ogeler: Sequence[Oge], adet: int) -> list[Oge]:
        """Torbadan, geri koymadan çeker."""
        torba = list(ogeler)
        return [torba.pop(int(self._uretec.random() * len(torba))) for _ in range(adet)]
