"""Kes-ve-seç: iki kişi için orantılı ve kıskançsız bölüşüm."""

from collections.abc import Sequence
from fractions import Fraction

from adalet.sayilar import Sayi, birim_aralikta
from bolusum.hakem import Hakem, Sonuc
from bolusum.pasta import BUTUN, Aralik, Zevk, Zevkler


def ikiye_bol(
    hakem: Hakem, kesen: str, secen: str, aralik: Aralik, nokta: Fraction | None = None
) -> None:
    """Bir aralığı iki kişiye paylaştırır; başka protokoller de son adımda bunu kullanır.

    >>> hakem = Hakem({"Ali": Zevk([1]), "Ayşe": Zevk([1, 3])})
    >>> ikiye_bol(hakem, "Ali", "Ayşe", (Fraction(1, 2), Fraction(1)))
    >>> print(*hakem.sonuc().kesimler)
    3/4
    """
    sol, sag = aralik
    if nokta is None:
        nokta = hakem.kesim_sor(kesen, sol, hakem.deger_sor(kesen, aralik) / 2)
    hakem.kes(kesen, nokta)
    parcalar = [(sol, nokta), (nokta, sag)]
    parcalar.remove(hakem.sectir(secen, parcalar))
    hakem.ver(kesen, parcalar[0])


def kes_ve_sec(
    zevkler: Zevkler, sira: Sequence[str] | None = None, nokta: Sayi | None = None
) -> Sonuc:
    """İlk kişi pastayı kendince ikiye böler; ikinci kişi seçer, kararsızsa solu alır.

    `nokta` verilirse kesen, kendi orta noktası yerine oradan keser.

    >>> zevkler = {"Ali": Zevk([1, 1]), "Ayşe": Zevk([1, 3])}
    >>> print(*kes_ve_sec(zevkler, sira=["Ayşe", "Ali"]).paylar["Ali"][0])
    0 2/3
    """
    if len(zevkler) != 2:
        raise ValueError(f"Kes-ve-seç iki kişiliktir; {len(zevkler)} kişi verildi.")
    hakem = Hakem(zevkler, sira)
    kesen, secen = hakem.kisiler
    kesim = None if nokta is None else birim_aralikta(nokta, "Kesim noktası")
    ikiye_bol(hakem, kesen, secen, BUTUN, kesim)
    return hakem.sonuc()


def kesenin_garantisi(zevk: Zevk, nokta: Sayi) -> Fraction:
    """Buradan kesen kişinin, öbürü hangi parçayı seçerse seçsin alacağı en az değer.

    >>> kesenin_garantisi(Zevk([1, 3]), "1/2")
    Fraction(1, 4)
    """
    return min(zevk.deger(0, nokta), zevk.deger(nokta, 1))
