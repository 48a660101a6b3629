"""Bölünemez malların ve kıskançlığın tabloları ile paylaşımların grafiği."""

from collections.abc import Mapping
from math import prod

from bolusum.kiskanclik import Tablo, kiskananlar, kiskancsiz_mi
from bolusum.mallar import Degerler, Paylasim, deger_tablosu, ef1_mi, faydalar, mal_listesi
from bolusum.refah import butun_paylasimlar, kiskancsiz_paylasimlar, pareto_siniri
from kodizi.kit.figure import Axis, Figure
from kodizi.kit.html import Html
from kodizi.kit.table import Cell, Mark, table


def kiskanclik_tablosu(
    tablo: Tablo, *, kendi: bool = True, kiskanc: bool = True, bicim: str = ""
) -> Html:
    """Satırlar değer biçen kişiler, sütunlar payların sahipleridir."""
    ciftler = kiskananlar(tablo) if kiskanc else []

    def hucre(kisi: str, sahip: str) -> Cell:
        if (kisi, sahip) in ciftler:
            return Cell(tablo[kisi][sahip], mark="bad")
        return Cell(tablo[kisi][sahip], mark="focus" if kendi and kisi == sahip else None)

    return table(
        [[f"{kisi} için", *(hucre(kisi, sahip) for sahip in tablo)] for kisi in tablo],
        columns=["Kimin payı?", *tablo],
        spec=bicim,
    )


def secim_tablosu(degerler: Degerler, paylasim: Paylasim) -> Html:
    """Alınan mallar ve herkesin iki paya biçtiği değer; iki kişi için."""
    tablo = deger_tablosu(degerler, paylasim)
    alinanlar = {mal for pay in paylasim.values() for mal in pay}
    satirlar = []
    for kisi, satir in degerler.items():
        (oteki,) = set(degerler) - {kisi}
        isaretler: dict[str, Mark] = dict.fromkeys(alinanlar, "muted")
        isaretler.update(dict.fromkeys(paylasim[kisi], "focus"))
        mallar = [Cell(deger, mark=isaretler.get(mal)) for mal, deger in satir.items()]
        satirlar.append([kisi, *mallar, tablo[kisi][kisi], tablo[kisi][oteki]])
    return table(satirlar, columns=["", *mal_listesi(degerler), "Kendi", "Öteki"])


def refah_tablosu(degerler: Degerler, paylasimlar: Mapping[str, Paylasim]) -> Html:
    """Her sütunun en büyük değeri vurgulanır."""
    fayda = {ad: faydalar(degerler, paylasim) for ad, paylasim in paylasimlar.items()}
    satirlar = []
    for ad, paylasim in paylasimlar.items():
        olcutler = [
            Cell(
                olc(fayda[ad]),
                mark="focus" if olc(fayda[ad]) == max(map(olc, fayda.values())) else None,
            )
            for olc in (sum, min, prod)
        ]
        paylar = [
            f"{kisi}: {', '.join(paylasim[kisi])} ({f})."
            for kisi, f in zip(degerler, fayda[ad], strict=True)
        ]
        baslik = Cell(f"{ad}: {hukum(degerler, paylasim)}", note=" ".join(paylar))
        satirlar.append([baslik, *olcutler])
    return table(satirlar, columns=["Paylaşım", "Toplam", "En az", "Çarpım"])


def paylasim_tablosu(degerler: Degerler, paylasimlar: list[Paylasim]) -> Html:
    """Her paylaşımda kimin ne aldığı."""
    satirlar = []
    for paylasim in paylasimlar:
        fayda = faydalar(degerler, paylasim)
        paylar = [
            Cell(f, note=", ".join(paylasim[k])) for k, f in zip(degerler, fayda, strict=True)
        ]
        satirlar.append([*paylar, sum(fayda), kiskancsiz_mi(deger_tablosu(degerler, paylasim))])
    return table(satirlar, columns=[*degerler, "Toplam", "Kıskançsız"], row_headers=False)


def hukum(degerler: Degerler, paylasim: Paylasim) -> str:
    """Paylaşımın sağladığı en güçlü kıskançlık güvencesi."""
    if kiskancsiz_mi(deger_tablosu(degerler, paylasim)):
        return "kıskançsız"
    return "EF1" if ef1_mi(degerler, paylasim) else "EF1 değil"


def paylasim_bulutu(degerler: Degerler) -> Figure:
    """İki kişilik bütün paylaşımlar, Pareto sınırı ve kıskançsız olanlar."""
    birinci, ikinci = degerler
    noktalar = [faydalar(degerler, paylasim) for paylasim in butun_paylasimlar(degerler)]
    sinir = pareto_siniri(degerler)
    ust = int(max(map(max, noktalar))) + 1
    cizim = Figure(
        f"{len(noktalar)} paylaşımın faydaları. Pareto sınırı: {', '.join(map(str, sinir))}.",
        x=Axis(-0.5, ust, f"Fayda: {birinci}", ticks=range(0, ust, 4)),
        y=Axis(-0.5, ust, f"Fayda: {ikinci}", ticks=range(0, ust, 4)),
        height=250,
    )
    cizim.line([(x, y) for x, y in sinir], style="muted")
    for x, y in noktalar:
        if (x, y) in sinir:
            cizim.point(x, y, legend="Pareto verimli")
        else:
            cizim.point(x, y, style="ink", hollow=True, legend="Daha iyisi var")
    for paylasim in kiskancsiz_paylasimlar(degerler):
        x, y = faydalar(degerler, paylasim)
        cizim.point(x, y, style="mark", shape="ring", legend="Kıskançsız")
    return cizim
