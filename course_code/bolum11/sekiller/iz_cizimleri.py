"""İzlenen programların çizimleri. Telefonda kodla aynı ekrana sığsınlar diye hepsi alçaktır."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import cos, dist, pi, sin

from adalet.matris import HUCRELER
from bolum11.sekiller.pasta_sekilleri import cubuk_olcegi, siluet
from bolusum.mallar import Degerler, Paylasim, pay_degeri
from bolusum.pasta import BUTUN, Aralik, Zevkler
from kodizi.kit import format_value
from kodizi.kit.figure import Axis, Figure
from kodizi.kit.html import Html
from kodizi.kit.table import Cell, Mark, table

SATIR_BOYU = 24
EKSENDE_EN_AZ_ARA = 0.14


def pasta(
    zevkler: Zevkler,
    *paylar: Mapping[str, Aralik],
    isaretler: Mapping[str, Fraction] | None = None,
    parcalar: Iterable[Aralik] = (),
) -> Figure:
    """Her kişinin satırında zevki, payı ve işareti. `parcalar`, henüz sahibi olmayanlardır."""
    isaretler = isaretler or {}
    alinanlar = [(kisi, parca) for pay in paylar for kisi, parca in pay.items()]
    kesimler = sorted({uc for parca in [*parcalar, *(p for _, p in alinanlar)] for uc in parca})
    tabanlar = {kisi: len(zevkler) - sira for sira, kisi in enumerate(zevkler, 1)}
    anlatim = [f"{kisi}: [{sol}; {sag}]." for kisi, (sol, sag) in alinanlar]
    anlatim += [f"{kisi}, {nokta} noktasını işaretledi." for kisi, nokta in isaretler.items()]
    cizim = Figure(
        " ".join(["Pasta ve kişilerin zevkleri.", *anlatim]),
        x=Axis(ticks=_seyrek([*BUTUN, *sorted(isaretler.values()), *kesimler]), grid=False),
        y=Axis(-0.2, len(zevkler), ticks={y + 0.4: ad for ad, y in tabanlar.items()}, grid=False),
        height=SATIR_BOYU * len(zevkler) + 36,
    )
    olcek = 1.3 * cubuk_olcegi(zevkler)
    for sira, (kisi, zevk) in enumerate(zevkler.items()):
        taban, stil = tabanlar[kisi], sira % 6
        cizim.line(siluet(zevk, BUTUN, taban, olcek), style=stil, dashed=False)
        cizim.hline(taban, dashed=False)
        for parca in (parca for sahip, parca in alinanlar if sahip == kisi):
            cizim.area(siluet(zevk, parca, taban, olcek), style=stil)
        if kisi in isaretler:
            cizim.point(isaretler[kisi], taban, style=stil, shape="triangle")
    for nokta in kesimler:
        if nokta not in BUTUN:
            cizim.vline(nokta, style="ink", dashed=True)
    return cizim


def _seyrek(noktalar: Iterable[Fraction]) -> list[Fraction]:
    """Yazısı öncekilerden birinin üstüne binecek noktaları atar."""
    kalanlar: list[Fraction] = []
    for nokta in noktalar:
        if all(abs(nokta - oteki) >= EKSENDE_EN_AZ_ARA for oteki in kalanlar):
            kalanlar.append(nokta)
    return sorted(kalanlar)


def mallar(degerler: Degerler, paylasim: Paylasim) -> Html:
    """Kişinin aldığı mallar çerçeveli, başkasına gidenler soluk yazılır."""
    adlar = list(next(iter(degerler.values())))
    satirlar = []
    for kisi, satir in degerler.items():
        isaretler: dict[str, Mark] = {
            mal: "focus" if sahip == kisi else "muted"
            for sahip, pay in paylasim.items()
            for mal in pay
        }
        hucreler = [Cell(satir[mal], mark=isaretler.get(mal)) for mal in adlar]
        satirlar.append([kisi, *hucreler, pay_degeri(satir, paylasim.get(kisi, ()))])
    return table(satirlar, columns=["", *adlar, "Fayda"])


def kiskanclik(paylasim: Paylasim, oklar: Mapping[tuple[str, str], bool]) -> Figure:
    """Kıskanandan kıskanılana oklar; tek malla bitmeyen kıskançlığın üstünde bir çarpı durur."""
    anlatim = [
        f"Kıskanan {kisi}, kıskanılan {oteki}; tek malla {'bitiyor' if biter else 'bitmiyor'}."
        for (kisi, oteki), biter in oklar.items()
    ]
    cizim = Figure(
        " ".join(["Kıskançlık çizgesi.", *anlatim]),
        x=Axis(-1.6, 1.6, ticks=()),
        y=Axis(-1.7, 1.7, ticks=()),
        height=140,
    )
    acilar = [pi / 2 + (2 * sira + 1) * pi / len(paylasim) for sira in range(len(paylasim))]
    yerler = {kisi: (cos(aci), sin(aci)) for kisi, aci in zip(paylasim, acilar, strict=True)}
    for (kisi, oteki), biter in oklar.items():
        (x0, y0), (x1, y1) = yerler[kisi], yerler[oteki]
        # Karşılıklı iki ok üst üste binmesin diye her biri kendi sağına kayar.
        kayma = 0.07 / dist((x0, y0), (x1, y1))
        bas, orta, son = (
            (x0 + t * (x1 - x0) + kayma * (y1 - y0), y0 + t * (y1 - y0) - kayma * (x1 - x0))
            for t in (0.1, 0.5, 0.9)
        )
        cizim.arrow(bas, son, style="good" if biter else "bad")
        if not biter:
            cizim.point(*orta, style="bad", shape="cross")
    for kisi, (x, y) in yerler.items():
        etiket = f"{kisi}: {', '.join(paylasim[kisi]) or 'boş'}"
        cizim.point(x, y, etiket, side="above" if y > -0.01 else "below", style="ink")
    return cizim


def matris(TP: float, FP: float, FN: float, TN: float, vurgulu: str = "") -> Html:
    """Karışıklık matrisi; `vurgulu`, çerçevelenecek hücrelerin adlarıdır."""
    tp, fp, fn, tn = (
        Cell(f"{ad} = {format_value(sayi, 'g')}", mark="focus" if ad in vurgulu else None)
        for ad, sayi in zip(HUCRELER, (TP, FP, FN, TN), strict=True)
    )
    return table([["Öder", tp, fn], ["Ödemez", fp, tn]], columns=["", "Onay", "Ret"])


def oranlar(adlar: Sequence[str], **gruplar: Sequence[float]) -> Html:
    """Grupların oranları, alt alta."""
    satirlar = [[grup, *degerler] for grup, degerler in gruplar.items()]
    return table(satirlar, columns=["", *adlar], spec=".3f")


def roc(bulunanlar: Iterable[tuple[float, float]]) -> Figure:
    """Sol alt köşe ve şu ana kadar bulunan (FPR, TPR) noktaları; sonuncusu halkalıdır."""
    noktalar = [(0.0, 0.0), *bulunanlar]
    cizim = Figure(
        f"ROC düzleminde (FPR; TPR) noktaları: {format_value(noktalar, '.2f')}.",
        x=Axis(0, 1, "FPR", ticks=[0, 0.5, 1]),
        y=Axis(0, 1, "TPR", ticks=[0, 0.5, 1]),
        height=170,
    )
    cizim.line([(0, 0), (1, 1)], style="muted")
    cizim.line(noktalar)
    for nokta in noktalar:
        cizim.point(*nokta)
    cizim.point(*noktalar[-1], style="mark", shape="ring")
    return cizim


def agirlikli_sayilar(
    sayilar: Mapping[str, Mapping[str, int]], agirliklar: Mapping[tuple[str, str], float]
) -> Html:
    """Her grubun ve sonucun kişi sayısı; ağırlığı bulunanlar onunla çarpılmıştır."""

    def hucre(grup: str, sonuc: str) -> Cell:
        sayi = sayilar[grup][sonuc]
        if (grup, sonuc) not in agirliklar:
            return Cell(sayi)
        yeni = format_value(round(sayi * agirliklar[grup, sonuc], 1), "g")
        return Cell(f"{sayi} → {yeni}", mark="focus")

    sonuclar = list(next(iter(sayilar.values())))
    satirlar = [[grup, *(hucre(grup, sonuc) for sonuc in sonuclar)] for grup in sayilar]
    return table(satirlar, columns=["", *sonuclar])
