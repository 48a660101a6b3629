"""Kesin sayılar. Kayan noktada 0.75 - 0.6 <= 0.15 yanlış çıkar; bu yüzden kesir kullanırız."""

import re
from fractions import Fraction

Kesin = int | Fraction
Sayi = int | Fraction | float | str

EN_UZUN_SAYI = 40
SAYI_YAZIMI = r"[+-]?(\d+/0*[1-9]\d*|\d+\.?\d*|\.\d+)"


def kesir(sayi: Sayi) -> Fraction:
    """Sayıyı, yazıldığı değeri koruyarak kesre çevirir.

    >>> kesir("0,1") == kesir(0.1) == kesir("1/10") == Fraction(1, 10)
    True
    """
    if isinstance(sayi, str):
        yazi = re.sub(r"\s*/\s*", "/", sayi.strip()).replace(",", ".").replace("−", "-")
        if len(yazi) > EN_UZUN_SAYI:
            raise ValueError(f"Bir sayı en çok {EN_UZUN_SAYI} karakterle yazılabilir.")
        if not re.fullmatch(SAYI_YAZIMI, yazi):
            sorun = f"“{sayi.strip()}” bir sayı değil." if yazi else "Sayı boş bırakılmış."
            raise ValueError(f"{sorun} 3 ya da 0,5 ya da 1/2 gibi yazın.")
        return Fraction(yazi)
    try:
        return Fraction(str(sayi) if isinstance(sayi, float) else sayi)
    except (TypeError, ValueError):
        raise ValueError(f"{sayi!r} bir sayı değil.") from None


def miktar(sayi: Sayi, ad: str) -> Kesin:
    """Negatif olamayacak bir sayıyı okur; tam sayıları tam sayı olarak bırakır.

    >>> miktar("6/2", "Bütçe"), miktar("0,5", "Bütçe")
    (3, Fraction(1, 2))
    """
    deger = kesir(sayi)
    if deger < 0:
        raise ValueError(f"{ad} negatif olamaz; {sayi} verildi.")
    return deger.numerator if deger.denominator == 1 else deger


def birim_aralikta(sayi: Sayi, ad: str) -> Fraction:
    """Olasılık gibi 0 ile 1 arasında kalması gereken bir sayıyı okur.

    >>> birim_aralikta("0,8", "TPR")
    Fraction(4, 5)
    """
    deger = kesir(sayi)
    if not 0 <= deger <= 1:
        raise ValueError(f"{ad} 0 ile 1 arasında olmalı; {sayi} verildi.")
    return deger


def oran(pay: Kesin, payda: Kesin) -> Fraction | None:
    """Payda sıfırsa oran tanımsızdır ve None döner.

    >>> oran(4, 68), oran(0, 0)
    (Fraction(1, 17), None)
    """
    return Fraction(pay, payda) if payda else None
