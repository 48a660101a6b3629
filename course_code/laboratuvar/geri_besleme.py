"""Geri besleme laboratuvarı: başlangıçtaki küçük bir fark kayıtları nereye götürüyor?"""

from fractions import Fraction

from adalet.dongu import Gun, geri_besleme, kayit_paylari
from bolum11.veri import GUN_SAYISI, GUNLUK_OLAYLAR, ILK_KAYITLAR
from kodizi.kit import format_value
from kodizi.kit.app import Slider, with_sliders
from kodizi.kit.controls import columns, status
from kodizi.kit.figure import Axis, Figure
from kodizi.kit.html import tag
from kodizi.kit.table import table

BOLGELER = ("Birinci bölge", "İkinci bölge")


def ciz(kayit_1: int, kayit_2: int, olay_1: int, olay_2: int, gun_sayisi: int) -> object:
    ilk, olaylar = (kayit_1, kayit_2), (olay_1, olay_2)
    gunler = geri_besleme(ilk, olaylar, gun_sayisi)
    son, gercek_paylar = gunler[-1], kayit_paylari(olaylar)
    satirlar: list[list[object]] = [
        ["Devriye günü", *(sum(gun.bolge == bolge for gun in gunler) for bolge in (0, 1))],
        ["Kayıt sayısı", *son.kayitlar],
        ["Kayıtlardaki payı", *(format_value(pay, ".0%") for pay in son.paylar)],
        ["Olaylardaki payı", *(format_value(pay, ".0%") for pay in gercek_paylar)],
    ]
    neden = "başta kaydı daha çoktu" if kayit_1 != kayit_2 else "eşitlikte ilk gün oraya gidildi"
    gorulmeyen = gun_sayisi * olaylar[1 - son.bolge]
    yorum = status(
        tag.b(f"{BOLGELER[son.bolge]} bütün devriyeleri aldı, "),
        f"çünkü {neden}. Öteki bölgedeki {gorulmeyen} olay hiç kayda geçmedi.",
        class_="lab-not",
    )
    sayimlar = tag.div(table(satirlar, columns=["", *BOLGELER]), data_part="counts")
    cizim = _cizim([Gun(0, 0, ilk), *gunler], Fraction(olay_1, olay_1 + olay_2))
    return columns(cizim, tag.div(sayimlar, yorum, class_="lab-yigin"))


def _cizim(gunler: list[Gun], gercek_pay: Fraction) -> Figure:
    son = gunler[-1].gun
    cizim = Figure(
        "Birinci bölgenin kayıtlardaki payının gün gün değişimi ve gerçek olaylardaki payı.",
        x=Axis(0, son, "Gün", ticks=range(son + 1) if son < 7 else None),
        y=Axis(0, 1, "Birinci bölgenin payı", spec=".0%"),
        height=200,
    )
    cizim.line([(0, gercek_pay), (son, gercek_pay)], style=1, legend="Gerçek olaylarda")
    noktalar = [(gun.gun, pay) for gun in gunler if (pay := gun.paylar[0]) is not None]
    cizim.line(noktalar, legend="Kayıtlarda")
    cizim.point(*noktalar[-1])
    return cizim


app = with_sliders(
    ciz,
    styles=["laboratuvar.css"],
    kayit_1=Slider("İlk kayıt: 1. bölge", 0, 20, ILK_KAYITLAR[0]),
    kayit_2=Slider("İlk kayıt: 2. bölge", 0, 20, ILK_KAYITLAR[1]),
    olay_1=Slider("Olay/gün: 1. bölge", 1, 10, GUNLUK_OLAYLAR[0]),
    olay_2=Slider("Olay/gün: 2. bölge", 1, 10, GUNLUK_OLAYLAR[1]),
    gun_sayisi=Slider("Gün sayısı", 1, 100, GUN_SAYISI),
)
