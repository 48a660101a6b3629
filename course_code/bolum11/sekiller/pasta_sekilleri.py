"""Pasta çizimi: üstte pasta, altında herkesin zevki ve payı."""

from collections.abc import Sequence
from fractions import Fraction

from bolusum.hakem import Sonuc
from bolusum.pasta import BUTUN, Aralik, Zevk, Zevkler
from kodizi.kit.figure import Axis, Figure
from kodizi.kit.html import tag

TATLAR = {"Vanilya": "#fbeec1", "Çilek": "#f9b4c4", "Fıstık": "#bfdd9b", "Çikolata": "#c99a78"}
IKI_TAT = ("Vanilya", "Çikolata")
EN_YUKSEK_CUBUK = 0.62
SATIR_BOYU = 50


def pasta_cizimi(
    zevkler: Zevkler, simdi: Sonuc, *, soruyla: bool = False, eksen: Sequence[Fraction] = ()
) -> Figure:
    """Her kişi bir satırdır; bir parçanın üstündeki alan, parçanın o kişi için değeridir.

    `soruyla`, son adımda sorulan parçayı da boyar. `eksen`, eksende adı yazılacak noktalardır.
    """
    n = len(zevkler)
    paylar = [
        f"{kisi}: {', '.join(f'[{sol}; {sag}]' for sol, sag in pay) or 'henüz yok'}"
        for kisi, pay in simdi.paylar.items()
    ]
    tatlar = IKI_TAT if all(len(z.dilimler) == 2 for z in zevkler.values()) else tuple(TATLAR)
    dilim_sinirlari = [Fraction(i, len(tatlar)) for i in range(len(tatlar) + 1)]
    cizim = Figure(
        f"Pasta ve kişilerin zevkleri. Paylar: {'. '.join(paylar)}.",
        x=Axis(ticks=[*BUTUN, *eksen] if eksen else dilim_sinirlari, grid=False),
        y=Axis(0, n + 0.8, ticks=()),
        height=SATIR_BOYU * (n + 1) + 24,
    )
    _pasta(cizim, n, tatlar)
    olcek = EN_YUKSEK_CUBUK / float(max(max(zevk.dilimler) for zevk in zevkler.values()))
    son = simdi.adimlar[-1] if simdi.adimlar and soruyla else None
    for sira, (kisi, zevk) in enumerate(zevkler.items()):
        taban = n - 1 - sira
        cizim.line(_siluet(zevk, BUTUN, taban, olcek), style=sira, dashed=False)
        cizim.hline(taban, dashed=False)
        cizim.text(0, taban + 0.8, kisi, side="right", style=sira, shift=(-9, 0))
        for parca in simdi.paylar[kisi]:
            cizim.area(_siluet(zevk, parca, taban, olcek), style=sira, legend=f"Pay: {kisi}")
            cizim.bar(parca, (n + 0.02, n + 0.16), style=sira)
        if son and son.kisi == kisi and son.tur in ("deger", "kesim"):
            sorulan = _siluet(zevk, son.aralik, taban, olcek)
            cizim.area(sorulan, style="mark", legend="Sorulan parça")
        for adim in simdi.adimlar:
            if adim.kisi == kisi and adim.tur == "kesim":
                cizim.point(adim.aralik[1], taban, style=sira, shape="triangle")
    for nokta in simdi.kesimler:
        cizim.vline(nokta, style="ink", dashed=True)
    return cizim


def zevk_cizimi(zevkler: Zevkler) -> Figure:
    """Henüz kesilmemiş pasta; her çubuğun üstünde o dilimin değeri yazar."""
    cizim = pasta_cizimi(zevkler, Sonuc({kisi: [] for kisi in zevkler}, ()))
    cizim.alt = "Dilimlerin soldan sağa değerleri. " + " ".join(
        f"{kisi}: {', '.join(map(str, zevk.dilimler))}." for kisi, zevk in zevkler.items()
    )
    for taban, zevk in enumerate(reversed(list(zevkler.values()))):
        for sira, deger in enumerate(zevk.dilimler):
            cizim.text((sira + 0.5) / len(zevk.dilimler), taban, deger, side="above", shift=(0, 4))
    return cizim


def _pasta(cizim: Figure, n: int, tatlar: Sequence[str]) -> None:
    damla_sayisi = 20 // len(tatlar)
    for sira, tat in enumerate(tatlar):
        sol, ust = cizim.spot(sira / len(tatlar), n + 0.76)
        sag, alt = cizim.spot((sira + 1) / len(tatlar), n + 0.2)
        damla = (sag - sol) / damla_sayisi
        krema = f"M{sol:.1f} {ust:.1f}v3{f'q{damla / 2:.1f} 7 {damla:.1f} 0' * damla_sayisi}v-3z"
        cizim.add(tag.rect(x=sol, y=ust, width=sag - sol, height=alt - ust, fill=TATLAR[tat]))
        cizim.add(tag.path(d=krema, fill="#fffaf0", stroke="#b9a58c", stroke_width=0.6))
        # Pastanın renkleri koyu temada da açık kaldığı için yazı hep koyudur.
        koyu = "fill:#33241a;stroke:none"
        cizim.add(tag.text(tat, x=(sol + sag) / 2, y=alt - 6, text_anchor="middle", style=koyu))


def _siluet(zevk: Zevk, parca: Aralik, taban: int, olcek: float) -> list[tuple[float, float]]:
    """Zevk çubuklarının bu parçanın üstünde kalan bölümünün köşeleri."""
    bas, son = map(float, parca)
    koseler = [(bas, float(taban))]
    for sira, deger in enumerate(zevk.dilimler):
        sol, sag = max(bas, sira / len(zevk.dilimler)), min(son, (sira + 1) / len(zevk.dilimler))
        if sol < sag:
            tepe = taban + float(deger) * olcek
            koseler += [(sol, tepe), (sag, tepe)]
    return [*koseler, (son, taban)]
