"""ROC düzlemi, ulaşılabilir bölgeler ve fırsat eşitliğinin bedeli."""

from collections.abc import Sequence
from fractions import Fraction

from adalet.matris import Matris, birlestir
from adalet.puanlar import Dilim, Gruplar, esikle
from adalet.roc import ulasilabilir_bolge
from adalet.sayilar import Sayi
from adalet.son_isleme import olasiliklari_esitle, orani_esitle, ortak_sinir
from kodizi.kit import format_value
from kodizi.kit.figure import Axis, Figure, Side
from kodizi.kit.shapes import Style


def roc_duzlemi(anlatim: str) -> Figure:
    """Boş düzlem. Köşegen, puana hiç bakmadan çekilen kuradır."""
    sekil = Figure(anlatim, x=Axis(0, 1, "FPR"), y=Axis(0, 1, "TPR"), height=250)
    sekil.line([(0, 0), (1, 1)], style="muted")
    return sekil


def bolge_ciz(sekil: Figure, dilimler: Sequence[Dilim], stil: Style, ad: str = "") -> None:
    """Bir grubun, eşikleri karıştırarak ulaşabildiği bölge."""
    sekil.area([(k.FPR, k.TPR) for k in ulasilabilir_bolge(dilimler)], style=stil, legend=ad)


def matris_noktasi(sekil: Figure, matris: Matris, etiket: str, stil: Style, yan: Side) -> None:
    """Bir matrisin (FPR, TPR) noktası."""
    if matris.FPR is None or matris.TPR is None:
        raise ValueError("Nokta için grupta hem pozitif hem negatif kişiler olmalı.")
    sekil.point(matris.FPR, matris.TPR, etiket, side=yan, style=stil)


def ulasilmayan_hedef(gruplar: Gruplar, esik: Sayi) -> Figure:
    """A'nın noktası ve B'nin ulaşabildiği bölge."""
    matrisler = esikle(gruplar, esik)
    sekil = roc_duzlemi(
        "B'nin ulaşabildiği bölge bir üçgendir. A'nın noktası üçgenin üstünde kalır."
    )
    bolge_ciz(sekil, gruplar["B"], 1, "B'nin ulaşabildiği noktalar")
    matris_noktasi(sekil, matrisler["A"], "hedef: A", 0, "above")
    matris_noktasi(sekil, matrisler["B"], "B", 1, "above")
    return sekil


def bolge_adimlari(gruplar: Gruplar, esik: Sayi) -> list[Figure]:
    """Üç eşikten iki grubun ortak bölgesine giden dört şekil."""
    matrisler = esikle(gruplar, esik)
    sekiller = esikler, ucgen, iki_ucgen, ortak = [
        roc_duzlemi("B'nin üç eşiği: kimseyi onaylamayan, bugünkü ve herkesi onaylayan."),
        roc_duzlemi("Üç noktayı birleştiren üçgen, B'nin ulaşabildiği bölgedir."),
        roc_duzlemi("A'nın ve B'nin üçgenleri kısmen örtüşür; hiçbiri ötekini kapsamaz."),
        roc_duzlemi("Ortak bölgenin en doğru noktası, iki üçgenin kenarlarının kesiştiği yerdir."),
    ]
    for sekil in (ucgen, iki_ucgen):
        bolge_ciz(sekil, gruplar["B"], 1)
    bolge_ciz(iki_ucgen, gruplar["A"], 0)
    for sekil in (esikler, ucgen):
        sekil.point(0, 0, style=1)
        sekil.text(0, 0, "hiç kimse", side="right", shift=(20, -8))
        sekil.point(1, 1, style=1)
        sekil.text(1, 1, "herkes", side="left", shift=(8, -12))

    for sira, dilimler in enumerate(gruplar.values()):
        ortak.line([(k.FPR, k.TPR) for k in ulasilabilir_bolge(dilimler)], style=sira)
    ortak.area(ortak_sinir(gruplar), style="good")
    matris_noktasi(ortak, olasiliklari_esitle(gruplar).matrisler["A"], "", "ink", "right")
    for sekil in sekiller:
        matris_noktasi(sekil, matrisler["B"], "B", 1, "above")
    for sekil in (iki_ucgen, ortak):
        matris_noktasi(sekil, matrisler["A"], "A", 0, "above")
    return sekiller


def bedel_egrisi(gruplar: Gruplar, esik: Sayi) -> Figure:
    """İki grup aynı TPR'de buluşturulunca elde edilebilen en yüksek toplam doğruluk."""
    matrisler = esikle(gruplar, esik)
    bugunku = {ad: Fraction(m.TP, m.TP + m.FN) for ad, m in matrisler.items()}
    koseler = sorted({kose.TPR for d in gruplar.values() for kose in ulasilabilir_bolge(d)})
    dogruluk = {TPR: orani_esitle(gruplar, "TPR", TPR).dogruluk for TPR in koseler}
    anlatim = "; ".join(
        f"ortak TPR {format_value(TPR, 'g')} ise doğruluk {format_value(deger, '.1%')}"
        for TPR, deger in dogruluk.items()
    )
    sekil = Figure(
        anlatim, x=Axis(0, 1, "Ortak TPR"), y=Axis(0.4, 0.9, "Toplam doğruluk", spec=".0%")
    )
    toplam = birlestir(matrisler.values())
    kisitsiz = Fraction(toplam.TP + toplam.TN, toplam.n)
    sekil.hline(kisitsiz, style="ink", dashed=True)
    sekil.text(0.5, kisitsiz, "kısıt yokken", side="above")
    sekil.line(dogruluk.items(), style=2, dashed=False)
    for sira, (ad, TPR) in enumerate(bugunku.items()):
        sekil.point(TPR, dogruluk[TPR], style=sira, legend=f"{ad} grubunun bugünkü TPR'si")
        sekil.text(
            TPR, dogruluk[TPR], format_value(dogruluk[TPR], ".1%"), side="below", shift=(-14, 7)
        )
    return sekil
