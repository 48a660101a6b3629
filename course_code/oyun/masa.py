"""Masa: bir oyun, onu kimlerin oynadığı ve ekranda kimin değerlerinin göründüğü."""

from typing import NamedTuple

from oyun.dagitim import ornek_oyun, rastgele_oyun
from oyun.kurallar import Oyun
from oyun.meydan_okuma import meydan_okuma
from oyun.rakipler import hamle

DUZEYLER = {
    "ornek": "Dersteki örnek",
    "dort": "Rastgele 4 mal",
    "alti": "Rastgele 6 mal",
    "gizli": "Gizli değerler",
    "kendi": "Kendi mallarım",
}
MAL_SAYILARI = {"dort": 4, "alti": 6, "gizli": 6}
KIPLER = {"tek": "Bilgisayara karşı", "birlikte": "Aynı cihazda", "izle": "Bilgisayarlar oynasın"}
SIZ = "Siz"
ADLAR = {
    "tek": (SIZ, "Rakip", "Cem", "Ece"),
    "birlikte": ("Ali", "Ayşe", "Cem", "Ece"),
    "izle": ("Mavi", "Turuncu", "Mor", "Yeşil"),
}


class Ayarlar(NamedTuple):
    """Bir oyunu yeniden kurmaya yeten seçimler."""

    duzey: str = "ornek"
    kip: str = "tek"
    rakip: str = "acgozlu"
    ilk_bilgisayar: str = "stratejik"  # yalnız bilgisayarlar oynarken ilk oyuncunun türü
    meydan_okuma: bool = False
    tohum: int = 0

    @property
    def meydan_okunabilir(self) -> bool:
        """Rastgele oynayan rakibe karşı plan yapılamaz; gizli değerlerle de öyle."""
        return self.duzey in ("dort", "alti") and self.kip == "tek" and self.rakip != "rastgele"


class Masa(NamedTuple):
    """Süren ya da biten bir oyun."""

    ayarlar: Ayarlar
    oyun: Oyun
    el: int = 0  # kaçıncı dağıtım; eski bir ele yapılan dokunuş yenisine işlemesin diye
    ipucu_acik: bool = False
    duraklatildi: bool = False
    perde_acik: bool = False  # gizli değerlerde, cihazı alan oyuncu değerlerini açtı mı?

    @property
    def bilgisayarlar(self) -> dict[str, str]:
        """Bilgisayarın oynadığı oyuncular ve türleri."""
        ilk, *otekiler = self.oyun.oyuncular
        if self.ayarlar.kip == "birlikte":
            return {}
        turler = dict.fromkeys(otekiler, self.ayarlar.rakip)
        return {ilk: self.ayarlar.ilk_bilgisayar} | turler if self.ayarlar.kip == "izle" else turler

    @property
    def varsayilan_turler(self) -> dict[str, str]:
        """İpucu ve karşılaştırma, insanların en iyi oynayacağını varsayar."""
        return dict.fromkeys(self.oyun.oyuncular, "stratejik") | self.bilgisayarlar

    @property
    def gizli(self) -> bool:
        """Değerler oyun bitince açılır."""
        return self.ayarlar.duzey == "gizli" and not self.oyun.bitti

    @property
    def gorunenler(self) -> tuple[str, ...]:
        """Değerleri şu anda gösterilebilecek oyuncular."""
        if not self.gizli:
            return self.oyun.oyuncular
        if self.ayarlar.kip != "birlikte":
            return self.oyun.oyuncular[:1]
        return (self.oyun.siradaki,) if self.perde_acik else ()

    @property
    def sira_bilgisayarda(self) -> bool:
        return not self.oyun.bitti and self.oyun.siradaki in self.bilgisayarlar

    @property
    def secilebilir(self) -> bool:
        """Ekrandaki kişi şimdi bir mal alabilir mi?"""
        return not (self.oyun.bitti or self.sira_bilgisayarda) and bool(self.gorunenler)

    @property
    def geri_alinabilir(self) -> bool:
        """Gizli değerlerde geri alınamaz: deneye deneye rakibin sıralaması öğrenilirdi."""
        return bool(self.oyun.secimler) and self.ayarlar.duzey != "gizli"

    def gec(self, oyun: Oyun) -> "Masa":
        """Oyunun başka bir anına geçer."""
        return self._replace(oyun=oyun, ipucu_acik=False, perde_acik=False)

    def bilgisayar_oynasin(self) -> "Masa":
        return self.gec(self.oyun.sec(hamle(self.oyun, self.bilgisayarlar, self.ayarlar.tohum)))

    def geri_al(self) -> "Masa":
        """Bilgisayara karşı oynarken rakibin yanıtı da geri alınır."""
        oyuncu = self.oyun.oyuncular[0] if self.ayarlar.kip == "tek" else None
        masa = self.gec(self.oyun.geri_al(oyuncu))
        return masa._replace(duraklatildi=self.ayarlar.kip == "izle")


def masa_kur(ayarlar: Ayarlar, kendi_oyunu: Oyun | None = None) -> Masa:
    """Aynı ayarlar her cihazda aynı masayı verir.

    >>> masa_kur(Ayarlar()).oyun.degerler["Rakip"]["Kitap"]
    9
    """
    ayarlar = ayarlar._replace(meydan_okuma=ayarlar.meydan_okuma and ayarlar.meydan_okunabilir)
    if kendi_oyunu is not None:
        return Masa(ayarlar, kendi_oyunu.ilk(0))
    if ayarlar.duzey == "ornek":
        oyun = ornek_oyun()
    else:
        dagit = meydan_okuma if ayarlar.meydan_okuma else rastgele_oyun
        oyun = dagit(ayarlar.tohum, MAL_SAYILARI[ayarlar.duzey])
    return Masa(ayarlar, oyun._replace(oyuncular=ADLAR[ayarlar.kip][:2]))
