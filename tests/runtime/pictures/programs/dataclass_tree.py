from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Düğüm:
    anahtar: int
    küçük: Düğüm | None = None
    büyük: Düğüm | None = None


def ekle(düğüm, anahtar):
    if düğüm is None:
        return Düğüm(anahtar)
    if anahtar < düğüm.anahtar:
        düğüm.küçük = ekle(düğüm.küçük, anahtar)
    else:
        düğüm.büyük = ekle(düğüm.büyük, anahtar)
    return düğüm


kök = None
for sayı in [50, 30, 70, 20, 40, 60, 45]:
    kök = ekle(kök, sayı)
