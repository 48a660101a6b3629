"""Denetim raporu: her grubun oranları, aralarındaki farklar ve beş ölçütün sonucu."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from adalet import grup
from adalet.kalibrasyon import gerceklesme_oranlari, kalibrasyon, kalibrasyon_farki
from adalet.matris import ORANLAR, Matris
from adalet.puanlar import Gruplar, esikle
from adalet.sayilar import Kesin, Sayi

ADLAR = {
    "taban_orani": "Taban oranı",
    "secim_orani": "Seçim oranı",
    "TPR": "TPR",
    "FPR": "FPR",
    "FNR": "FNR",
    "PPV": "PPV",
    "NPV": "NPV",
    "dogruluk": "Doğruluk",
    "demografik_esitlik": "Demografik eşitlik",
    "firsat_esitligi": "Fırsat eşitliği",
    "esitlenmis_olasiliklar": "Eşitlenmiş olasılıklar",
    "tahmin_esitligi": "Tahmin eşitliği",
    "kalibrasyon": "Kalibrasyon",
}
HUKUMLER = {True: "sağlanıyor", False: "sağlanmıyor", None: "tanımsız"}


class Rapor(NamedTuple):
    """Bir denetimin bulguları. Oran ve ölçüt anahtarlarının Türkçesi ADLAR'dadır."""

    matrisler: dict[str, Matris]
    farklar: dict[str, Fraction | None]
    gerceklesme: dict[str, dict[Kesin, Fraction]]
    etki_orani: Fraction | None
    beste_dort: bool | None
    olcutler: dict[str, bool | None]


def denetle(gruplar: Gruplar, esik: Sayi | Mapping[str, Sayi], tolerans: Sayi = 0) -> Rapor:
    """Puanları bu eşikle (ya da grup başına eşiklerle) karara çevirir ve denetler.

    >>> from bolum11.veri import IKI_GRUP
    >>> [ad for ad, sonuc in denetle(IKI_GRUP, "0,5").olcutler.items() if sonuc]
    ['tahmin_esitligi', 'kalibrasyon']
    """
    matrisler = esikle(gruplar, esik)
    farklar = {ad: grup.fark(matrisler, ad) for ad in ORANLAR}
    return Rapor(
        matrisler=matrisler,
        farklar={**farklar, "kalibrasyon": kalibrasyon_farki(gruplar)},
        gerceklesme={ad: gerceklesme_oranlari(dilimler) for ad, dilimler in gruplar.items()},
        etki_orani=grup.etki_orani(matrisler),
        beste_dort=grup.beste_dort_kurali(matrisler),
        olcutler={
            "demografik_esitlik": grup.demografik_esitlik(matrisler, tolerans),
            "firsat_esitligi": grup.firsat_esitligi(matrisler, tolerans),
            "esitlenmis_olasiliklar": grup.esitlenmis_olasiliklar(matrisler, tolerans),
            "tahmin_esitligi": grup.tahmin_esitligi(matrisler, tolerans),
            "kalibrasyon": kalibrasyon(gruplar, tolerans),
        },
    )


def _satir(baslik: str, oranlar: list[Fraction | None]) -> str:
    yazilar = ["tanımsız" if x is None else f"{float(x):.3f}".replace(".", ",") for x in oranlar]
    return f"{baslik:<14}" + "".join(f"{yazi:>10}" for yazi in yazilar)


def rapor_metni(rapor: Rapor) -> str:
    """Raporu düz metin bir tablo olarak yazar.

    >>> from bolum11.veri import IKI_GRUP
    >>> print(rapor_metni(denetle(IKI_GRUP, "0,5")).splitlines()[3])
    TPR                0,800     0,500     0,300
    """
    satirlar = [" " * 14 + "".join(f" {ad:>9}" for ad in [*rapor.matrisler, "Fark"])]
    for ad in ORANLAR:
        oranlar = [matris.olc(ad) for matris in rapor.matrisler.values()]
        satirlar.append(_satir(ADLAR[ad], [*oranlar, rapor.farklar[ad]]))
    satirlar += ["", "Puana göre gerçekleşme oranı"]
    for puan in sorted({puan for tablo in rapor.gerceklesme.values() for puan in tablo}):
        oranlar = [tablo.get(puan) for tablo in rapor.gerceklesme.values()]
        satirlar.append(_satir(f"Puan {puan}", [*oranlar, grup.aciklik(oranlar)]))
    satirlar += ["", f"Beşte dört kuralı: {HUKUMLER[rapor.beste_dort]}"]
    satirlar += [f"{ADLAR[ad]}: {HUKUMLER[sonuc]}" for ad, sonuc in rapor.olcutler.items()]
    return "\n".join(satirlar)
