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
YAZI_BOYU = 0.35
SATIR_BOYU = 50


def pasta_cizimi(
    zevkler: Zevkler,
    simdi: Sonuc,
    *,
    soruyla: bool = False,
    eksen: Sequence[Fraction] = (),
    alt_yazi: str = "",
) -> Figure:
    """Her kişi bir satırdır; bir parçanın üstündeki alan, parçanın o kişi için değeridir.

    `soruyla`, son adımda sorulan parçayı da boyar. `eksen`, eksende adı yazılacak noktalardır.
    `alt_yazi`, adım adım uzayan renk anahtarının yerini alır; çizimin boyu böylece değişmez.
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
        caption=alt_yazi,
        height=SATIR_BOYU * (n + 1) + 24,
    )
    _pasta(cizim, n, tatlar)
    olcek = cubuk_olcegi(zevkler)
    son = simdi.adimlar[-1] if simdi.adimlar and soruyla else None
    for sira, (kisi, zevk) in enumerate(zevkler.items()):
        taban = n - 1 - sira
        cizim.line(siluet(zevk, BUTUN, taban, olcek), style=sira, dashed=False)
        cizim.hline(taban, dashed=False)
        cizim.text(0, taban + 0.8, kisi, side="right", style=sira, shift=(-9, 0))
        for parca in simdi.paylar[kisi]:
            anahtar = "" if alt_yazi else f"Pay: {kisi}"
            cizim.area(siluet(zevk, parca, taban, olcek), style=sira, legend=anahtar)
            cizim.bar(parca, (n + 0.02, n + 0.16), style=sira)
        if son and son.kisi == kisi and son.tur in ("deger", "kesim"):
            sorulan = siluet(zevk, son.aralik, taban, olcek)
            cizim.area(sorulan, style="mark", legend="" if alt_yazi else "Sorulan parça")
        isaretler = [a.aralik[1] for a in simdi.adimlar if a.kisi == kisi and a.tur == "kesim"]
        for isaret in isaretler:
            # Kesilmeden kalan eski bir işaret, yeni turda hâlâ geçerli sanılırdı.
            if isaret == isaretler[-1] or isaret in simdi.kesimler:
                cizim.point(isaret, taban, style=sira, shape="triangle")
    for nokta in simdi.kesimler:
        cizim.vline(nokta, style="ink", dashed=True)
    _tat_adlari(cizim, n, tatlar)
    return cizim


def zevk_cizimi(zevkler: Zevkler) -> Figure:
    """Henüz kesilmemiş pasta; her çubukta o dilimin değeri yazar."""
    cizim = pasta_cizimi(zevkler, Sonuc({kisi: [] for kisi in zevkler}, ()))
    cizim.alt = "Dilimlerin soldan sağa değerleri. " + " ".join(
        f"{kisi}: {', '.join(map(str, zevk.dilimler))}." for kisi, zevk in zevkler.items()
    )
    for taban, zevk in enumerate(reversed(list(zevkler.values()))):
        for sira, deger in enumerate(zevk.dilimler):
            boy = float(deger) * cubuk_olcegi(zevkler)
            y = taban + (boy if boy < YAZI_BOYU else 0)  # çubuğa sığmayan yazı üstüne çıkar
            cizim.text((sira + 0.5) / len(zevk.dilimler), y, deger, side="above", shift=(0, 5))
    return cizim


def cubuk_olcegi(zevkler: Zevkler) -> float:
    return EN_YUKSEK_CUBUK / float(max(max(zevk.dilimler) for zevk in zevkler.values()))


def _pasta(cizim: Figure, n: int, tatlar: Sequence[str]) -> None:
    damla_sayisi = 20 // len(tatlar)
    for sira, tat in enumerate(tatlar):
        sol, ust = cizim.spot(sira / len(tatlar), n + 0.76)
        sag, alt = cizim.spot((sira + 1) / len(tatlar), n + 0.2)
        damla = (sag - sol) / damla_sayisi
        krema = f"M{sol:.1f} {ust:.1f}v3{f'q{damla / 2:.1f} 7 {damla:.1f} 0' * damla_sayisi}v-3z"
        cizim.add(tag.rect(x=sol, y=ust, width=sag - sol, height=alt - ust, fill=TATLAR[tat]))
        cizim.add(tag.path(d=krema, fill="#fffaf0", stroke="#b9a58c", stroke_width=0.6))


def _tat_adlari(cizim: Figure, n: int, tatlar: Sequence[str]) -> None:
    """En son çizilir; dilimin rengindeki kenarlık, yazının arkasından geçen kesimi örter."""
    for sira, tat in enumerate(tatlar):
        x, alt = cizim.spot((sira + 0.5) / len(tatlar), n + 0.2)
        # Pastanın renkleri koyu temada da açık kaldığı için yazı hep koyudur.
        koyu = f"fill:#33241a;stroke:{TATLAR[tat]};stroke-width:5px;paint-order:stroke"
        cizim.add(tag.text(tat, x=x, y=alt - 6, text_anchor="middle", style=koyu))


def siluet(zevk: Zevk, parca: Aralik, taban: int, olcek: float) -> list[tuple[float, float]]:
    """Zevk çubuklarının bu parçanın üstünde kalan bölümünün köşeleri."""
    bas, son = map(float, parca)
    koseler = [(bas, float(taban))]
    for sira, deger in enumerate(zevk.dilimler):
        sol, sag = max(bas, sira / len(zevk.dilimler)), min(son, (sira + 1) / len(zevk.dilimler))
        if sol < sag:
            tepe = taban + float(deger) * olcek
            koseler += [(sol, tepe), (sag, tepe)]
    return [*koseler, (son, taban)]
