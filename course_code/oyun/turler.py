"""Bilgisayar oyuncularının türleri."""

from collections.abc import Mapping

from oyun.kurallar import OyunHatasi

TURLER = {"acgozlu": "Açgözlü", "rastgele": "Rastgele", "stratejik": "Stratejik"}

# Ya herkes için tek bir tür ya da oyuncu adından türe bir sözlük.
Rakipler = str | Mapping[str, str]


def turu(rakipler: Rakipler, oyuncu: str) -> str:
    """Bu oyuncunun nasıl oynadığı.

    >>> turu("acgozlu", "O2"), turu({"O2": "rastgele"}, "O2")
    ('acgozlu', 'rastgele')
    """
    tur = rakipler if isinstance(rakipler, str) else rakipler.get(oyuncu)
    if tur is None or tur not in TURLER:
        raise OyunHatasi(f"{oyuncu} için şu türlerden biri gerekir: {', '.join(TURLER)}.", "rakip")
    return tur
