"""Eşik laboratuvarı: iki grubun eşiklerini oynatıp beş ölçütü birden sağlamaya çalışın."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from adalet.grup import esit_mi, fark
from adalet.kalibrasyon import kalibrasyon_farki
from adalet.matris import Matris, birlestir
from adalet.puanlar import Gruplar, Kural, esik_kurali, uygula
from adalet.sayilar import Kesin
from adalet.uyumsuzluk import chouldechova
from bolum11.veri import COMPAS, COMPAS_ESIGI, ESIK, IKI_GRUP
from kodizi.kit import format_value
from kodizi.kit.app import Action, App
from kodizi.kit.controls import button, choices, columns, slider, status
from kodizi.kit.html import Html, tag
from kodizi.kit.table import Cell, table
from laboratuvar.esik_cizimleri import puan_dagilimi, roc_cizimi, yuzde

YUZDE_BIR = Fraction(1, 100)
KARAR_OLCUTLERI = {
    "Demografik eşitlik": ["secim_orani"],
    "Fırsat eşitliği": ["TPR"],
    "Eşitlenmiş olasılıklar": ["TPR", "FPR"],
    "Tahmin eşitliği": ["PPV"],
}


class Veri(NamedTuple):
    ad: str
    gruplar: Gruplar
    esik: Kesin
    aralik: tuple[Kesin, Kesin, Kesin]  # eşiğin en azı, en çoğu ve adımı
    tolerans: Fraction
    kararlar: tuple[str, str]
    gercekler: tuple[str, str]


VERILER = {
    "ornek": Veri(
        "İki grup örneği",
        IKI_GRUP,
        ESIK,
        (0, 1, Fraction(1, 10)),
        YUZDE_BIR,
        ("Onay", "Ret"),
        ("Öder", "Ödemez"),
    ),
    "compas": Veri(
        "COMPAS",
        COMPAS,
        COMPAS_ESIGI,
        (1, 11, 1),
        5 * YUZDE_BIR,
        ("Yüksek risk", "Düşük risk"),
        ("Yeni kayıt var", "Yeni kayıt yok"),
    ),
}


@dataclass
class Durum:
    veri: str
    esikler: dict[str, Kesin]
    kuralar: dict[str, Kesin]  # eşiğin altında kalanların seçilme olasılığı
    tolerans: Kesin
    ust_kuralar: dict[str, Kesin] = field(default_factory=dict)  # eşiğe ulaşanlarınki; yoksa 1

    def ust_kura(self, grup: str) -> Kesin:
        return self.ust_kuralar.get(grup, 1)

    def kural(self, grup: str) -> Kural:
        dilimler = VERILER[self.veri].gruplar[grup]
        return esik_kurali(dilimler, self.esikler[grup], self.kuralar[grup], self.ust_kura(grup))


def baslangic(ad: str) -> Durum:
    veri = VERILER[ad]
    esikler = dict.fromkeys(veri.gruplar, veri.esik)
    return Durum(ad, esikler, dict.fromkeys(veri.gruplar, 0), veri.tolerans)


def guncelle(durum: Durum, eylem: Action) -> Durum:
    match eylem.name.split():
        case ["esik", grup]:
            durum.esikler[grup] = eylem.value
        case ["kura", grup]:
            durum.kuralar[grup] = eylem.value
        case ["ust_kura", grup]:
            durum.ust_kuralar[grup] = eylem.value
        case ["tolerans"]:
            durum.tolerans = eylem.value
        case _:
            return baslangic(eylem.value)
    return durum


def ciz(durum: Durum) -> object:
    veri = VERILER[durum.veri]
    matrisler = {
        grup: uygula(dilimler, durum.kural(grup)) for grup, dilimler in veri.gruplar.items()
    }
    farklar = {
        ad: [fark(matrisler, oran) for oran in oranlar] for ad, oranlar in KARAR_OLCUTLERI.items()
    } | {"Kalibrasyon": [kalibrasyon_farki(veri.gruplar)]}
    sonuclar = {ad: esit_mi(liste, durum.tolerans) for ad, liste in farklar.items()}
    saglanan = list(sonuclar.values()).count(True)
    dogruluk = yuzde(birlestir(matrisler.values()).dogruluk)
    aralik, yazi = (0, 10 * YUZDE_BIR, YUZDE_BIR), _puan(durum.tolerans)
    tolerans = slider("Eşit sayılan fark", "tolerans", durum.tolerans, *aralik, shown=yazi)
    return (
        choices("Veri", "veri", durum.veri, {ad: v.ad for ad, v in VERILER.items()}),
        tag.div(_surguler(durum, veri), class_="lab-ikili"),
        tag.div(
            status(tag.b(f"Sağlanan ölçüt: {saglanan} / 5"), " ", tag.div(f"Doğruluk: {dogruluk}")),
            button("Sıfırla", "sifirla", durum.veri),
            class_="lab-ozet",
        ),
        columns(
            tag.div(_olcutler(farklar, sonuclar), tolerans), roc_cizimi(veri.gruplar, matrisler)
        ),
        columns([_matris(grup, matris, veri) for grup, matris in matrisler.items()]),
        tag.p(_neden(matrisler, saglanan), class_="lab-not", data_part="why"),
    )


def _surguler(durum: Durum, veri: Veri) -> list[Html]:
    aciklama = (
        "Çubuklar her puanı alanları, dolu kısımları gerçekte pozitif olanları gösterir. "
        "Üst kura eşiğe ulaşanların, alt kura eşiğin altında kalanların seçilme şansıdır."
    )

    def kura(grup: str, hangisi: str, ad: str, sans: Kesin) -> Html:
        etiket = tag.span(f"{grup}: ", class_="kz-unseen"), hangisi
        yazi = format_value(sans, ".1%" if sans % YUZDE_BIR else ".0%")
        return slider(etiket, f"{ad} {grup}", sans, 0, 1, YUZDE_BIR / 2, shown=yazi)

    return [
        tag.div(
            puan_dagilimi(
                veri.gruplar, grup, durum.esikler[grup], durum.kural(grup), veri.aralik[:2]
            ),
            slider(f"{grup}: eşik", f"esik {grup}", durum.esikler[grup], *veri.aralik),
            kura(grup, "üst kura", "ust_kura", durum.ust_kura(grup)),
            kura(grup, "alt kura", "kura", durum.kuralar[grup]),
            style=f"--kz-control-color:var(--kz-series-{sira})",
        )
        for sira, grup in enumerate(veri.gruplar)
    ] + [tag.small(aciklama)]


def _olcutler(farklar: dict[str, list[Fraction | None]], sonuclar: dict[str, bool | None]) -> Html:
    def hucre(ad: str) -> Cell:
        if sonuclar[ad] is None:
            return Cell(None, mark="muted")
        en_buyuk = max(deger for deger in farklar[ad] if deger is not None)
        return Cell(_puan(en_buyuk), mark="good" if sonuclar[ad] else "bad")

    satirlar = [[ad, hucre(ad)] for ad in farklar]
    return tag.div(table(satirlar, columns=["Ölçüt", "Fark (yüzde puan)"]), data_part="criteria")


def _matris(grup: str, m: Matris, veri: Veri) -> Html:
    def hucre(ad: str) -> Cell:
        sayi = getattr(m, ad)
        return Cell(sayi, spec="d" if sayi.denominator == 1 else ".1f", note=ad)

    pozitif, negatif = veri.gercekler
    satirlar = [[pozitif, hucre("TP"), hucre("FN")], [negatif, hucre("FP"), hucre("TN")]]
    oranlar = {"Seçim": m.secim_orani, "TPR": m.TPR, "FPR": m.FPR, "PPV": m.PPV}
    return tag.div(
        table(satirlar, columns=["", *veri.kararlar], caption=f"{grup} grubu"),
        tag.p(
            [tag.span(ad, " ", tag.b(yuzde(o))) for ad, o in oranlar.items()], class_="lab-oranlar"
        ),
        data_part=f"matrix-{grup}",
    )


def _neden(matrisler: dict[str, Matris], saglanan: int) -> list[object]:
    (bu, m), (oteki, n) = matrisler.items()
    if saglanan == 5:
        return [
            tag.b("Beşi de sağlanmış görünüyor, "),
            "çünkü küçük farkları eşit sayıyorsunuz. Eşit sayılan farkı sıfıra indirin.",
        ]
    if m.PPV is None or n.PPV is None:
        return [
            tag.b("Bir grupta kimse seçilmiyor. "),
            "Seçilen olmayınca PPV tanımsız kalır; tahmin eşitliği sağlanmış sayılamaz.",
        ]
    gereken = chouldechova(n.taban_orani, m.PPV, m.TPR).FPR
    return [
        tag.b("Neden beşi birden olmuyor? "),
        f"Taban oranları farklı: {bu} grubunda {yuzde(m.taban_orani)}, {oteki} grubunda "
        f"{yuzde(n.taban_orani)}. {oteki} grubunun TPR ve PPV'si {bu} grubununkilere eşit olsaydı "
        f"FPR'si {yuzde(gereken)} olmak zorunda kalırdı; oysa {bu} grubunda {yuzde(m.FPR)}. "
        "Kalibrasyon ise puanların özelliğidir, eşiklerle değişmez.",
    ]


def _puan(deger: Kesin) -> str:
    return f"{format_value(100 * deger, '.1f')} puan"


app = App(baslangic("ornek"), guncelle, ciz, styles=["laboratuvar.css"])
