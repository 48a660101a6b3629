"""Kredi örneğinin tabloları: karışıklık matrisleri, puan dilimleri ve ölçütlerin karnesi."""

from collections.abc import Collection

from adalet import grup
from adalet.kalibrasyon import gerceklesme_oranlari, kalibrasyon
from adalet.matris import HUCRELER, Matris
from adalet.puanlar import Gruplar, esikle
from adalet.sayilar import Sayi
from kodizi.kit import format_value
from kodizi.kit.html import Html, fragment, tag
from kodizi.kit.table import Cell, side_by_side, table


def adli_matris() -> Html:
    """Dört hücrenin adları."""
    return table(
        [
            ["Öder", Cell("TP", note="doğru pozitif"), Cell("FN", note="yanlış negatif")],
            ["Ödemez", Cell("FP", note="yanlış pozitif"), Cell("TN", note="doğru negatif")],
        ],
        columns=["", "Onay", "Ret"],
        caption="Satırlar gerçek, sütunlar karar",
    )


def matris_tablosu(
    matris: Matris, baslik: str, vurgulu: Collection[str] = (), dolu: Collection[str] = HUCRELER
) -> Html:
    """Tek bir matris. `dolu` içinde olmayan hücreler sonraki bir adımı bekler."""
    TP, FP, FN, TN = (
        Cell(getattr(matris, ad), "g", "focus" if ad in vurgulu else None, ad, ad in dolu)
        for ad in HUCRELER
    )
    return table(
        [["Öder", TP, FN], ["Ödemez", FP, TN]], columns=["", "Onay", "Ret"], caption=baslik
    )


def matris_tablolari(
    matrisler: grup.Matrisler, vurgulu: Collection[str] = (), dolu: Collection[str] = HUCRELER
) -> Html:
    """Bütün grupların matrisleri, yan yana."""
    return side_by_side(
        *(matris_tablosu(matris, f"{ad} grubu", vurgulu, dolu) for ad, matris in matrisler.items())
    )


def dilim_tablosu(gruplar: Gruplar, vurgulu_puan: object = None) -> Html:
    """Her grupta her puanı alanlar."""
    satirlar = []
    for ad, dilimler in gruplar.items():
        for dilim in dilimler:
            sayilar = [
                Cell(sayi, mark="focus" if dilim.puan == vurgulu_puan else None)
                for sayi in (dilim.pozitif, dilim.negatif)
            ]
            satirlar.append([ad, dilim.puan, dilim.n, *sayilar])
    return table(satirlar, columns=["Grup", "Puan", "Kişi", "Öder", "Ödemez"], spec="g")


def kalibrasyon_tablosu(gruplar: Gruplar, dolu_satir: int) -> Html:
    """Puanlar ve gerçekleşen ödeme oranları; ilk `dolu_satir` satırın sonucu görünür."""
    satirlar: list[list[object]] = []
    for ad, dilimler in gruplar.items():
        for dilim in dilimler:
            oran = gerceklesme_oranlari(dilimler)[dilim.puan]
            sira = len(satirlar) + 1
            dolu = sira <= dolu_satir
            sonuc = Cell(oran, mark="focus" if sira == dolu_satir else None, filled=dolu)
            tuttu = Cell(oran == dilim.puan, filled=dolu)
            satirlar.append([ad, dilim.puan, dilim.n, dilim.pozitif, sonuc, tuttu])
    basliklar = ["Grup", "Puan", "Kişi", "Öder", "Oran", "Tuttu mu?"]
    return table(satirlar, columns=basliklar, spec="g")


def karne(gruplar: Gruplar, esik: Sayi) -> Html:
    """Beş ölçüt: her birinin karşılaştırdığı sayılar ve vardığı sonuç."""
    matrisler = esikle(gruplar, esik)

    def oranlar(*adlar: str) -> list[list[object]]:
        return [[matris.olc(ad) for ad in adlar] for matris in matrisler.values()]

    gerceklesen: list[list[object]] = [
        list(gerceklesme_oranlari(dilimler).values()) for dilimler in gruplar.values()
    ]
    olcutler = [
        ("Demografik eşitlik", "seçim oranı", oranlar("secim_orani"), grup.demografik_esitlik),
        ("Fırsat eşitliği", "TPR", oranlar("TPR"), grup.firsat_esitligi),
        (
            "Eşitlenmiş olasılıklar",
            "TPR ve FPR",
            oranlar("TPR", "FPR"),
            grup.esitlenmis_olasiliklar,
        ),
        ("Tahmin eşitliği", "PPV", oranlar("PPV"), grup.tahmin_esitligi),
    ]
    satirlar = [
        _karne_satiri(ad, neyi, degerler, olcut(matrisler))
        for ad, neyi, degerler, olcut in olcutler
    ]
    satirlar.append(
        _karne_satiri("Kalibrasyon", "her puanda ödeme oranı", gerceklesen, kalibrasyon(gruplar))
    )
    return table(satirlar, columns=["Ölçüt", *gruplar, "Tuttu mu?"])


def _karne_satiri(
    ad: str, neyi: str, degerler: list[list[object]], sonuc: bool | None
) -> list[object]:
    hucreler = [
        fragment(tag.div(format_value(oran, ".2f")) for oran in oranlar) for oranlar in degerler
    ]
    return [Cell(ad, note=neyi), *hucreler, Cell(sonuc, mark="good" if sonuc else "bad")]
