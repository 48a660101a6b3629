"""Robertson–Webb modeli: protokol zevkleri göremez, yalnız hakem aracılığıyla soru sorar."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from bolusum.pasta import BUTUN, Aralik, Zevkler


class Adim(NamedTuple):
    """Protokolün bir adımı.

    deger: kişiye aralığın değeri soruldu; yanıt `deger`.
    kesim: kişi, aralığın sol ucundan başlayıp `deger` eden parçanın sağ ucunu işaretledi.
    bicak: kişi pastayı kesti; aralığın iki ucu da kesim noktasıdır.
    pay:   aralık kişiye verildi.
    """

    tur: Literal["deger", "kesim", "bicak", "pay"]
    kisi: str
    aralik: Aralik
    deger: Fraction | None = None

    @property
    def aciklama(self) -> str:
        """Adımı bir cümleyle anlatır."""
        sol, sag = self.aralik
        parca = f"[{sol}; {sag}]"
        return {
            "deger": f"{self.kisi}, {parca} parçasına {self.deger} değer biçiyor.",
            "kesim": f"{self.kisi}, {sag} noktasını işaretliyor: ona göre {parca} parçası "
            f"{self.deger} ediyor.",
            "bicak": f"{self.kisi}, pastayı {sag} noktasından kesiyor.",
            "pay": f"{self.kisi}, {parca} parçasını alıyor.",
        }[self.tur]


class Sonuc(NamedTuple):
    """Herkesin soldan sağa parçaları ve oraya götüren adımlar."""

    paylar: dict[str, list[Aralik]]
    adimlar: tuple[Adim, ...]

    @property
    def sorgu_sayisi(self) -> int:
        """Değer ve kesim sorgularının toplamı."""
        return sum(adim.tur in ("deger", "kesim") for adim in self.adimlar)

    @property
    def kesimler(self) -> list[Fraction]:
        """Bıçağın indiği noktalar, kesiliş sırasıyla."""
        return [adim.aralik[1] for adim in self.adimlar if adim.tur == "bicak"]

    def ilk(self, adim_sayisi: int) -> "Sonuc":
        """İlk birkaç adımdan sonraki durum; protokolü yeniden oynatmaya yarar."""
        return _derle(list(self.paylar), self.adimlar[:adim_sayisi])


def _derle(kisiler: Sequence[str], adimlar: Sequence[Adim]) -> Sonuc:
    paylar: dict[str, list[Aralik]] = {kisi: [] for kisi in kisiler}
    for adim in adimlar:
        if adim.tur == "pay" and adim.aralik[0] < adim.aralik[1]:
            paylar[adim.kisi].append(adim.aralik)
    return Sonuc({kisi: sorted(pay) for kisi, pay in paylar.items()}, tuple(adimlar))


class Hakem:
    """Soruları kişilere iletir ve olan biten her şeyi kaydeder.

    >>> from bolusum.pasta import Zevk
    >>> hakem = Hakem({"Ayşe": Zevk([1, 3])})
    >>> print(hakem.kesim_sor("Ayşe", BUTUN[0], Fraction(1, 2)), hakem.sonuc().sorgu_sayisi)
    2/3 1
    """

    def __init__(self, zevkler: Zevkler, sira: Sequence[str] | None = None) -> None:
        if not zevkler:
            raise ValueError("Pastayı paylaşacak en az bir kişi gerekir.")
        self.kisiler = list(zevkler if sira is None else sira)
        if sorted(self.kisiler) != sorted(zevkler):
            raise ValueError(f"Sırada herkes tam bir kez yer almalı: {', '.join(zevkler)}.")
        self._zevkler = zevkler
        self._adimlar: list[Adim] = []

    def deger_sor(self, kisi: str, aralik: Aralik) -> Fraction:
        """Değer sorgusu. Bütün pastanın 1 ettiği zaten bilinir; o sorulmaz ve sayılmaz."""
        if aralik == BUTUN:
            return Fraction(1)
        deger = self._zevkler[kisi].deger(*aralik)
        self._adimlar.append(Adim("deger", kisi, aralik, deger))
        return deger

    def kesim_sor(self, kisi: str, sol: Fraction, deger: Fraction) -> Fraction:
        """Kesim sorgusu. Yanıt yalnız bir işarettir; pasta henüz kesilmez."""
        nokta = self._zevkler[kisi].kes(sol, deger)
        self._adimlar.append(Adim("kesim", kisi, (sol, nokta), deger))
        return nokta

    def kes(self, kisi: str, nokta: Fraction) -> None:
        """Pastayı bu noktadan keser."""
        self._adimlar.append(Adim("bicak", kisi, (nokta, nokta)))

    def ver(self, kisi: str, aralik: Aralik) -> None:
        """Parçayı kişinin payına ekler."""
        self._adimlar.append(Adim("pay", kisi, aralik))

    def sectir(self, kisi: str, parcalar: Sequence[Aralik]) -> Aralik:
        """Kişi en değerli bulduğu parçayı, eşitlikte en soldakini alır."""
        secilen = parcalar[0]
        if len(parcalar) > 1:
            secilen = max(sorted(parcalar), key=lambda parca: self.deger_sor(kisi, parca))
        self.ver(kisi, secilen)
        return secilen

    def sonuc(self) -> Sonuc:
        """Şu ana kadarki paylar ve adımlar."""
        return _derle(list(self._zevkler), self._adimlar)
