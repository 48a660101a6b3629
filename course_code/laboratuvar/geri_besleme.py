"""Geri besleme laboratuvarı: baştaki küçük fark kayıtları nereye götürür, döngü nasıl kırılır?"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Any

from adalet.dongu import Gun, geri_besleme, gun_basina_kayit, kayit_paylari
from adalet.sayilar import Kesin
from bolum11.veri import GUN_SAYISI, GUNLUK_OLAYLAR, ILK_KAYITLAR
from kodizi.kit import format_value
from kodizi.kit.app import Action, App
from kodizi.kit.controls import checkbox, columns, slider, status
from kodizi.kit.figure import Axis, Figure
from kodizi.kit.html import Html, tag
from kodizi.kit.table import table

Durum = dict[str, Any]

BASLANGIC: Durum = {
    "kayit_1": ILK_KAYITLAR[0],
    "kayit_2": ILK_KAYITLAR[1],
    "olay_1": GUNLUK_OLAYLAR[0],
    "olay_2": GUNLUK_OLAYLAR[1],
    "gun_sayisi": GUN_SAYISI,
    "kesif": 0,
    "gun_basina": False,
}
YAKIN = Fraction(2, 100)  # modelin gördüğü pay gerçeğe bu kadar yaklaşınca döngü kırılmış sayılır


def guncelle(durum: Durum, eylem: Action) -> Durum:
    return durum | {eylem.name: eylem.value}


def ciz(durum: Durum) -> object:
    ilk, olaylar = (durum["kayit_1"], durum["kayit_2"]), (durum["olay_1"], durum["olay_2"])
    gun_basina = durum["gun_basina"]
    gunler = geri_besleme(ilk, olaylar, durum["gun_sayisi"], durum["kesif"], gun_basina)
    gercek_pay = Fraction(olaylar[0], sum(olaylar))
    yorum = _yorum(durum, gunler[-1], olaylar, gercek_pay)
    return _denetimler(durum), columns(
        _cizim([Gun(0, 0, ilk, (0, 0)), *gunler], gercek_pay, gun_basina),
        tag.div(
            tag.div(_sayimlar(gunler[-1], olaylar, gun_basina), data_part="counts"),
            status(tag.b(yorum[0]), " ", yorum[1], class_="lab-not", data_part="why"),
            class_="lab-yigin",
        ),
    )


def _denetimler(durum: Durum) -> Html:
    def surgu(etiket: str, ad: str, *aralik: Kesin, spec: str = "g") -> Html:
        return slider(etiket, ad, durum[ad], *aralik, spec=spec)

    return tag.div(
        surgu("İlk kayıt: bölge 0", "kayit_1", 0, 20),
        surgu("İlk kayıt: bölge 1", "kayit_2", 0, 20),
        surgu("Olay/gün: bölge 0", "olay_1", 1, 10),
        surgu("Olay/gün: bölge 1", "olay_2", 1, 10),
        surgu("Gün sayısı", "gun_sayisi", 1, 100),
        surgu("Keşif günleri", "kesif", 0, Fraction(2, 5), Fraction(1, 20), spec=".0%"),
        checkbox("Devriye günü başına kayda göre sırala", "gun_basina", durum["gun_basina"]),
        class_="kz-columns kz-sliders lab-dongu",
    )


def _modelin_payi(gun: Gun, gun_basina: bool) -> Fraction | None:
    """Modele göre olayların ne kadarı bölge 0'da?"""
    olculer = gun_basina_kayit(gun.kayitlar, gun.devriyeler) if gun_basina else gun.kayitlar
    return kayit_paylari(olculer)[0]


def _sayimlar(son: Gun, olaylar: Sequence[int], gun_basina: bool) -> object:
    def satir(ad: str, degerler: Sequence[Kesin | None], spec: str) -> list[object]:
        return [ad, *(format_value(deger, spec) for deger in degerler)]

    satirlar: list[list[object]] = [
        ["Devriye günü", *son.devriyeler],
        ["Kayıt sayısı", *son.kayitlar],
        satir("Gün başına kayıt", gun_basina_kayit(son.kayitlar, son.devriyeler), ".1f")
        if gun_basina
        else satir("Kayıtlardaki payı", son.paylar, ".0%"),
        satir("Olaylardaki payı", kayit_paylari(olaylar), ".0%"),
    ]
    return table(satirlar, columns=["", "Bölge 0", "Bölge 1"])


def _yorum(durum: Durum, son: Gun, olaylar: Sequence[int], gercek_pay: Fraction) -> tuple[str, str]:
    """Bir başlık ve açıklaması."""
    kesif, gun_basina = durum["kesif"], durum["gun_basina"]
    pay = _modelin_payi(son, gun_basina) or 0
    paylar = (
        f"Modele göre bölge 0'ın payı {format_value(pay, '.0%')}, "
        f"gerçekte {format_value(gercek_pay, '.0%')}."
    )
    if 0 < son.gun * kesif < 1:
        return "Henüz keşfe çıkılmadı.", f"İlk keşif {ceil(1 / kesif)}. gün; gün sayısını artırın."
    if kesif and not gun_basina:
        return "Keşif tek başına yetmez:", f"çok gidilen yerde çok kayıt birikir. {paylar}"
    if kesif and abs(pay - gercek_pay) <= YAKIN:
        return "Döngü kırıldı.", f"İki bölgeye de bakılıyor, kayıtlar güne bölünüyor. {paylar}"
    if kesif:
        return "Eski kayıtların izi henüz silinmedi.", f"{paylar} Günleri ya da keşfi artırın."
    if all(son.devriyeler):
        neden = "öndeki bölgenin ortalaması düştü. Keşif olmadan bunun güvencesi yok."
        return "Devriye yer değiştirdi,", f"çünkü {neden} {paylar}"
    gorulmeyen = f"Öteki bölgedeki {son.gun * olaylar[1 - son.bolge]} olay hiç kayda geçmedi."
    if gun_basina:
        neden = "gidilmeyen bölgenin ortalaması değişmez."
        return "Gün başına saymak tek başına yetmedi:", f"{neden} {gorulmeyen}"
    esit = durum["kayit_1"] == durum["kayit_2"]
    neden = "eşitlikte ilk gün oraya gidildi" if esit else "başta kaydı daha çoktu"
    return f"Bölge {son.bolge} bütün devriyeleri aldı,", f"çünkü {neden}. {gorulmeyen}"


def _cizim(gunler: list[Gun], gercek_pay: Fraction, gun_basina: bool) -> Figure:
    son = gunler[-1].gun
    cizim = Figure(
        "Bölge 0'ın modele göre payının gün gün değişimi ve gerçek olaylardaki payı.",
        x=Axis(0, son, "Gün", ticks=range(son + 1) if son < 7 else None),
        y=Axis(0, 1, "Bölge 0'ın payı", spec=".0%"),
        height=200,
    )
    cizim.line([(0, gercek_pay), (son, gercek_pay)], style=1, legend="Gerçek olaylarda")
    noktalar = [(g.gun, pay) for g in gunler if (pay := _modelin_payi(g, gun_basina)) is not None]
    cizim.line(noktalar, legend="Gün başına kayıtta" if gun_basina else "Kayıtlarda")
    cizim.point(*noktalar[-1])
    return cizim


app = App(BASLANGIC, guncelle, ciz, styles=["laboratuvar.css"])
