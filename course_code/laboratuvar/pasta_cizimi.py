"""Pasta laboratuvarının çizimi: üstte pasta, altında herkesin zevki ve payı."""

from fractions import Fraction

from bolusum.hakem import Sonuc
from bolusum.pasta import Aralik, Zevk, Zevkler
from kodizi.kit.figure import Axis, Figure
from kodizi.kit.html import tag

TATLAR = {"Vanilya": "#fbeec1", "Çilek": "#f9b4c4", "Fıstık": "#bfdd9b", "Çikolata": "#c99a78"}
EN_YUKSEK_CUBUK = 0.78
SATIR_BOYU = 50


def pasta_cizimi(zevkler: Zevkler, simdi: Sonuc, bitti: bool) -> Figure:
    """Her kişi bir satırdır; bir parçanın üstündeki alan, parçanın o kişi için değeridir."""
    n = len(zevkler)
    paylar = [
        f"{kisi}: {', '.join(f'[{sol}; {sag}]' for sol, sag in pay) or 'henüz yok'}"
        for kisi, pay in simdi.paylar.items()
    ]
    cizim = Figure(
        f"Pasta ve kişilerin zevkleri. Paylar: {'. '.join(paylar)}.",
        x=Axis(ticks=[Fraction(i, 4) for i in range(5)], grid=False),
        y=Axis(0, n + 0.8, ticks={n - 0.7 - i: kisi for i, kisi in enumerate(zevkler)}, grid=False),
        caption="Renkli alan kişinin payı, sarı alan ona sorulan parça, üçgen koyduğu işarettir.",
        height=SATIR_BOYU * (n + 1) + 24,
    )
    _pasta(cizim, n)
    olcek = EN_YUKSEK_CUBUK / float(max(max(zevk.dilimler) for zevk in zevkler.values()))
    son = simdi.adimlar[-1] if simdi.adimlar and not bitti else None
    for sira, (kisi, zevk) in enumerate(zevkler.items()):
        taban = n - 1 - sira
        cizim.line(
            _siluet(zevk, (Fraction(0), Fraction(1)), taban, olcek), style=sira, dashed=False
        )
        cizim.hline(taban, dashed=False)
        for parca in simdi.paylar[kisi]:
            cizim.area(_siluet(zevk, parca, taban, olcek), style=sira)
            cizim.bar(parca, (n + 0.02, n + 0.16), style=sira)
        if son and son.kisi == kisi and son.tur in ("deger", "kesim"):
            cizim.area(_siluet(zevk, son.aralik, taban, olcek), style="mark", hatched=False)
        for adim in simdi.adimlar:
            if adim.kisi == kisi and adim.tur == "kesim":
                cizim.point(adim.aralik[1], taban, style=sira, shape="triangle")
    for nokta in simdi.kesimler:
        cizim.vline(nokta, style="ink", dashed=True)
    return cizim


def _pasta(cizim: Figure, n: int) -> None:
    for sira, (tat, renk) in enumerate(TATLAR.items()):
        (sol, ust), (sag, alt) = cizim.spot(sira / 4, n + 0.76), cizim.spot((sira + 1) / 4, n + 0.2)
        damla = (sag - sol) / 5
        krema = f"M{sol:.1f} {ust:.1f}v3{f'q{damla / 2:.1f} 7 {damla:.1f} 0' * 5}v-3z"
        cizim.add(tag.rect(x=sol, y=ust, width=sag - sol, height=alt - ust, fill=renk))
        cizim.add(tag.path(d=krema, fill="#fffaf0", stroke="#b9a58c", stroke_width=0.6))
        cizim.add(tag.text(tat, x=(sol + sag) / 2, y=alt - 6, class_="lab-tat"))


def _siluet(zevk: Zevk, parca: Aralik, taban: int, olcek: float) -> list[tuple[float, float]]:
    """Zevk çubuklarının bu parçanın üstünde kalan bölümünün köşeleri."""
    bas, son = map(float, parca)
    koseler = [(bas, float(taban))]
    for sira, deger in enumerate(zevk.dilimler):
        sol, sag = max(bas, sira / 4), min(son, (sira + 1) / 4)
        if sol < sag:
            tepe = taban + float(deger) * olcek
            koseler += [(sol, tepe), (sag, tepe)]
    return [*koseler, (son, taban)]
