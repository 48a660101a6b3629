"""Kim kimin payına ne değer veriyor, kim kimi kıskanıyor?"""

from adalet.sayilar import Kesin
from bolusum.mallar import ef1_taniklari
from kodizi.kit.html import Html, fragment, tag
from kodizi.kit.table import Cell, table
from oyun.kurallar import Oyun
from oyun.masa import Masa
from oyun.yazim import cekimle, yaz


def kiskanclik_kutusu(masa: Masa) -> Html:
    """Yalnız değerleri görünen oyuncuların gözünden anlatır."""
    oyun, tablo = masa.oyun, masa.oyun.tablo
    if not oyun.secimler or not masa.gorunenler:
        return fragment()
    taniklar = {
        cift: mal
        for cift, mal in ef1_taniklari(oyun.degerler, oyun.paylasim).items()
        if cift[0] in masa.gorunenler
    }

    def hucre(kisi: str, sahip: str) -> Cell:
        if kisi not in masa.gorunenler:
            return Cell("gizli", mark="muted")
        deger = yaz(tablo[kisi][sahip])
        if (kisi, sahip) in taniklar:
            return Cell(deger, mark="focus")
        return Cell(tag.b(deger) if kisi == sahip else deger)

    satirlar = [[kisi, *(hucre(kisi, sahip) for sahip in oyun.oyuncular)] for kisi in tablo]
    cumleler = [_kiskanclik(oyun, tablo[cift[0]], *cift, mal) for cift, mal in taniklar.items()]
    yok = "Kimse kimseyi kıskanmıyor."
    if masa.gizli:
        ad = masa.gorunenler[0]
        yok = cekimle(ad, f"{ad} öteki payı kıskanmıyor.", "Öteki payı kıskanmıyorsunuz.")
    return tag.div(
        tag.p("Kim kimi kıskanıyor?", class_="oy-baslik"),
        table(satirlar, columns=["Kimin gözünde", *(_payi(ad) for ad in oyun.oyuncular)]),
        tag.div(cumleler or tag.p(yok), class_="oy-cumleler"),
        class_="oy-kutu oy-kiskanclik",
        data_part="envy",
        data_key="kiskanclik",
    )


def _payi(sahip: str) -> Html:
    return fragment(tag.small("Pay: "), sahip)


def _kiskanclik(
    oyun: Oyun, gozunde: dict[str, Kesin], kisi: str, oteki: str, tanik: str | None
) -> Html:
    hangisi = f" ({oteki})" if len(oyun.oyuncular) > 2 else ""
    if tanik is None:
        ef1 = "Tek bir malı çıkarmak yetmiyor; EF1 bozuluyor."
    else:
        kalan = gozunde[oteki] - oyun.degerler[kisi][tanik]
        ef1 = f"O paydan {tanik} çıkarılınca {yaz(kalan)} kalır ve kıskançlık biter (EF1)."
    return tag.p(
        tag.b(cekimle(kisi, f"{kisi} kıskanıyor: ", "Kıskanıyorsunuz: ")),
        cekimle(kisi, "onun gözünde kendi payı", "sizin gözünüzde kendi payınız"),
        f" {yaz(gozunde[kisi])}, öteki pay{hangisi} {yaz(gozunde[oteki])} ediyor. {ef1}",
    )
