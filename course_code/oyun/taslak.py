"""Yeni oyun formunun içeriği. Oyun başlayana kadar hiçbir yazı denetlenmez ve kaybolmaz."""

from collections.abc import Mapping
from dataclasses import dataclass

from kodizi.kit.app import Action, Refusal
from oyun.dagitim import MAL_ADLARI, ornek_oyun
from oyun.kurallar import EN_COK_MAL, EN_COK_OYUNCU, Oyun, OyunHatasi, oyun_kur
from oyun.masa import ADLAR, Ayarlar, Masa
from oyun.yazim import tam_yaz


def alan_adi(*yer: str | int) -> str:
    """Formdaki alanlar, `OyunHatasi.alan` ile aynı adı taşır.

    >>> alan_adi("deger", 0, 3)
    'deger-0-3'
    """
    return "-".join(map(str, yer))


@dataclass
class Taslak:
    """Oyuncu sayısı azaltılınca fazlası silinmez, yalnız gizlenir."""

    ayarlar: Ayarlar
    oyuncu_sayisi: int
    oyuncular: list[str]
    mallar: list[str]
    satirlar: list[list[str]]

    def yazilanlari_al(self, alanlar: Mapping[str, str]) -> None:
        def guncel(yazilar: list[str], *yer: str | int) -> list[str]:
            return [alanlar.get(alan_adi(*yer, i), eski) for i, eski in enumerate(yazilar)]

        self.oyuncular = guncel(self.oyuncular, "oyuncu")
        self.mallar = guncel(self.mallar, "mal")
        self.satirlar = [guncel(satir, "deger", i) for i, satir in enumerate(self.satirlar)]

    def kip_sec(self, kip: str) -> None:
        """Elle değiştirilmemiş adlar yeni kipe uyar."""
        adlar = zip(self.oyuncular, ADLAR[self.ayarlar.kip], ADLAR[kip], strict=True)
        self.oyuncular = [yeni if ad == eski else ad for ad, eski, yeni in adlar]
        self.ayarlar = self.ayarlar._replace(kip=kip)

    def mal_ekle(self) -> None:
        if len(self.mallar) == EN_COK_MAL:
            ileti = f"En çok {EN_COK_MAL} mal olabilir. Yenisini eklemek için birini silin."
            raise Refusal(ileti, alan_adi("mal", EN_COK_MAL - 1))
        self.mallar.append(next(ad for ad in MAL_ADLARI if ad not in self.mallar))
        for satir in self.satirlar:
            satir.append("1")

    def mal_sil(self, sira: int) -> None:
        for liste in (self.mallar, *self.satirlar):
            del liste[sira]

    def oyun(self, eylem: Action) -> Oyun:
        """Formdaki oyun. İlk hatalı alan, yanında gösterilecek bir iletiyle geri çevrilir."""
        n = self.oyuncu_sayisi
        satirlar = [
            [eylem.number(alan_adi("deger", i, j)) for j in range(len(self.mallar))]
            for i in range(n)
        ]
        try:
            return oyun_kur(self.oyuncular[:n], self.mallar, satirlar)
        except OyunHatasi as hata:
            raise Refusal(str(hata), alan_adi(*hata.alan)) from None


def taslak_ac(masa: Masa) -> Taslak:
    """Form, kendi mallarıyla oynayana onları, öbürlerine dersteki örneği sunar."""
    adlar = list(ADLAR[masa.ayarlar.kip])
    oyun = ornek_oyun()
    if masa.ayarlar.duzey == "kendi":
        oyun = masa.oyun
        adlar[: len(oyun.oyuncular)] = oyun.oyuncular
    satirlar = [[tam_yaz(deger) for deger in satir] for satir in oyun.satirlar]
    satirlar += [["1"] * len(oyun.mallar) for _ in range(EN_COK_OYUNCU - len(satirlar))]
    return Taslak(masa.ayarlar, len(oyun.oyuncular), adlar, list(oyun.mallar), satirlar)
