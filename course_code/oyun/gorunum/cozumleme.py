"""Oyun sonu: oynanan paylaşımın, olabilecek bütün paylaşımlar içindeki yeri."""

from collections.abc import Sequence
from math import prod

from bolusum.refah import Faydalar
from kodizi.kit import format_value
from kodizi.kit.controls import columns
from kodizi.kit.figure import Axis, Figure
from kodizi.kit.html import Html, tag
from kodizi.kit.table import Cell, table
from oyun.cozumleme import Cozumleme, EnIyi, cozumle, engel
from oyun.kurallar import Oyun
from oyun.yazim import skor, yaz

# Bundan kalabalık bir küme tek tek işaretlerle değil, küçük noktalarla çizilir.
EN_COK_ISARET = 40


def cozumleme_kutusu(oyun: Oyun) -> Html:
    icerik: object
    if neden := engel(oyun):
        icerik = tag.p(neden)
    else:
        bulgu = cozumle(oyun)
        yazilar = tag.div(_bulgular(bulgu), _en_iyiler(oyun, bulgu), class_="oy-cumleler")
        icerik = columns(_grafik(oyun, bulgu), yazilar) if bulgu.noktalar else yazilar
    return tag.div(
        tag.p("Mallar başka nasıl paylaşılabilirdi?", class_="oy-baslik"),
        icerik,
        class_="oy-kutu",
        data_part="analysis",
        data_key="cozumleme",
    )


def _bulgular(bulgu: Cozumleme) -> list[Html]:
    hepsi = f"Olası {format_value(bulgu.paylasim_sayisi, ',')} paylaşımın"
    if bulgu.kiskancsiz is None:
        kiskancsiz = f"{hepsi} hiçbiri kıskançsız değil; adaletin bedeli bu yüzden tanımsız."
    else:
        kiskancsiz = f"{hepsi} {format_value(bulgu.kiskancsiz_sayisi, ',')} tanesi kıskançsız."
    bedel = None
    if bulgu.kiskancsiz and bulgu.bedel.oran is not None:
        bedel = tag.p(
            tag.b(f"Adaletin bedeli {format_value(bulgu.bedel.oran, '.2f')}: "),
            f"toplam fayda en çok {yaz(bulgu.faydaci.deger)}, kıskançsız bir paylaşımda en çok "
            f"{yaz(bulgu.kiskancsiz.deger)} olabiliyor.",
        )
    verim = (
        "Bu paylaşım Pareto verimli: biri kaybetmeden öteki kazanamaz."
        if bulgu.pareto_verimli
        else "Bu paylaşım Pareto verimli değil: kimse kaybetmeden biri daha çok alabilirdi."
    )
    return [tag.p(kiskancsiz), *filter(None, [bedel]), tag.p(verim)]


def _en_iyiler(oyun: Oyun, bulgu: Cozumleme) -> Html:
    faydalar = oyun.faydalar
    olcutler = [
        ("Faydacı", "toplam", bulgu.faydaci, sum(faydalar)),
        ("Eşitlikçi", "en az alan", bulgu.esitlikci, min(faydalar)),
        ("Nash", "çarpım", bulgu.nash, prod(faydalar)),
    ]
    satirlar = [
        [Cell(ad, note=olcu), yaz(oynanan), yaz(en_iyi.deger), skor(en_iyi.faydalar)]
        for ad, olcu, en_iyi, oynanan in olcutler
    ]
    paylasimlar = {ad: en_iyi for ad, _, en_iyi, _ in olcutler}
    if bulgu.kiskancsiz:
        paylasimlar["Kıskançsız"] = bulgu.kiskancsiz
    return tag.div(
        table(satirlar, columns=["Ölçüt", "Bu oyun", "En iyi", "Faydalar"]),
        tag.details(
            tag.summary("Bu paylaşımlarda kim ne alıyor?"),
            [tag.p(tag.b(f"{ad}. "), _dokum(en_iyi)) for ad, en_iyi in paylasimlar.items()],
        ),
    )


def _dokum(en_iyi: EnIyi) -> str:
    paylar = [f"{ad}: {', '.join(pay) or 'hiçbir şey'}" for ad, pay in en_iyi.paylasim.items()]
    esitler = f" Aynı ölçüde iyi {en_iyi.adet - 1} paylaşım daha var." if en_iyi.adet > 1 else ""
    return f"{'; '.join(paylar)}.{esitler}"


def _grafik(oyun: Oyun, bulgu: Cozumleme) -> Figure:
    x, y = (
        Axis(0, 1.05 * float(sum(satir) or 1), f"Fayda: {ad}", grid=False)
        for ad, satir in zip(oyun.oyuncular, oyun.satirlar, strict=True)
    )
    grafik = Figure(
        f"Bütün paylaşımlarda iki oyuncunun faydası. Bu oyun {skor(oyun.faydalar)} noktasında, "
        f"Pareto sınırının {'üzerinde' if bulgu.pareto_verimli else 'gerisinde'}.",
        x=x,
        y=y,
        height=250,
    )
    _noktalar(grafik, bulgu.noktalar, "muted", "circle", "Paylaşımlar")
    grafik.line([(a, b) for a, b in bulgu.pareto], style=2)
    _noktalar(grafik, bulgu.pareto, 2, "circle", "Pareto sınırı")
    _noktalar(grafik, bulgu.kiskancsiz_noktalar, "good", "diamond", "Kıskançsız")
    birinci, ikinci = oyun.faydalar
    grafik.point(birinci, ikinci, style="ink", shape="ring", legend="Bu oyun")
    return grafik


def _noktalar(
    grafik: Figure, noktalar: Sequence[Faydalar], tarz: int | str, sekil: str, ad: str
) -> None:
    isaretliler = noktalar
    if len(noktalar) > EN_COK_ISARET:
        isaretliler = noktalar[:1]  # açıklama satırı için
        yerler = dict.fromkeys("M{:.0f} {:.0f}h0".format(*grafik.spot(a, b)) for a, b in noktalar)
        grafik.add(tag.path(d="".join(yerler), class_="oy-bulut", data_style=tarz))
    for a, b in isaretliler:
        grafik.point(a, b, style=tarz, shape=sekil, hollow=tarz == "muted", legend=ad)
