"""Oyun tahtası: sıra şeridi, oyuncular ve kartlar."""

from adalet.sayilar import Kesin
from kodizi.kit.controls import after, button, status
from kodizi.kit.html import Html, fragment, tag
from oyun.arama import Arama
from oyun.en_iyi_yanit import Ipucu
from oyun.gorunum.resimler import mal_resmi, oyuncu_resmi
from oyun.masa import DUZEYLER, Masa
from oyun.turler import TURLER
from oyun.yazim import cekimle, ondalik_yaz, skor, yaz

DUSUNME_SANIYESI = 0.8
GIZLI = fragment(tag.span("?", aria_hidden=True), tag.span("gizli", class_="kz-unseen"))


def sira_seridi(masa: Masa, form_acik: bool, yargi: str) -> Html:
    """Sıranın kimde olduğunu ve az önce ne olduğunu söyler; bilgisayarı da bu şerit oynatır."""
    oyun = masa.oyun
    bekliyor = form_acik or masa.duraklatildi
    return status(
        tag.span(_olan(masa), " "),
        tag.b(_siradaki_is(masa, bekliyor), " ", yargi),
        masa.sira_bilgisayarda and not bekliyor and after(DUSUNME_SANIYESI, "bilgisayar"),
        class_="oy-serit",
        data_part="turn",
        data_oyuncu=None if oyun.bitti else oyun.oyuncular.index(oyun.siradaki),
        data_focus=not form_acik,
        tabindex=-1,
    )


def _olan(masa: Masa) -> str:
    oyun = masa.oyun
    if oyun.secimler:
        alan = oyun.oyuncular[(len(oyun.secimler) - 1) % len(oyun.oyuncular)]
        return cekimle(alan, f"{alan}, {oyun.secimler[-1]} aldı.", f"{oyun.secimler[-1]} aldınız.")
    if masa.ayarlar.meydan_okuma:
        hedef = Arama(oyun, oyun.siradaki, masa.bilgisayarlar).ulasilabilir(oyun)
        return f"Meydan okuma: {yaz(hedef)} puana ulaşabilir misiniz?"
    return f"Adil Bölüşüm Oyunu · {DUZEYLER[masa.ayarlar.duzey]}"


def _siradaki_is(masa: Masa, bekliyor: bool) -> str:
    if masa.oyun.bitti:
        return f"{skor(masa.oyun.faydalar)} bitti."
    ad = masa.oyun.siradaki
    if bekliyor:
        return "Oyun duraklatıldı."
    if masa.sira_bilgisayarda:
        return f"{ad} düşünüyor…"
    if not masa.gorunenler:
        return f"Cihazı {ad} alsın."
    return cekimle(ad, f"Sıra sizde, {ad}: bir mal seçin.", "Sıra sizde: bir mal seçin.")


def oyuncular(masa: Masa) -> Html:
    """Herkesin faydası ve elindeki mallar."""
    faydalar = masa.oyun.faydalar
    kutular = [_oyuncu(masa, sira, fayda) for sira, fayda in enumerate(faydalar)]
    return tag.div(kutular, class_="oy-oyuncular", data_part="score", data_key="oyuncular")


def _oyuncu(masa: Masa, sira: int, fayda: Kesin) -> Html:
    oyun = masa.oyun
    ad = oyun.oyuncular[sira]
    tur = masa.bilgisayarlar.get(ad)
    eldekiler = [
        mal_resmi(
            mal,
            oyun.mallar.index(mal),
            role="img",
            aria_label=mal,
            title=mal,
            data_move=mal,
            data_key=f"elde {mal}",
        )
        for mal in oyun.paylasim[ad]
    ]
    bos_yer = len(oyun.mallar[sira :: len(oyun.oyuncular)]) - len(eldekiler)
    puan = yaz(fayda) if ad in masa.gorunenler else GIZLI
    return tag.div(
        oyuncu_resmi(tur is not None),
        tag.span(tag.b(ad), " ", tag.small(TURLER[tur]) if tur else None, " ", class_="oy-ad"),
        # Anahtarı değişen öge yeniden yaratılır; böylece her yeni puan bir kez zıplar.
        tag.b(puan, " ", class_="oy-puan", data_key=f"puan {sira} {len(eldekiler)}"),
        tag.div(eldekiler, [tag.i()] * bos_yer, class_="oy-el"),
        class_="oy-oyuncu",
        data_oyuncu=sira,
        data_kalabalik=len(oyun.mallar) > 3 * len(oyun.oyuncular),
        data_sirasi=not oyun.bitti and oyun.siradaki == ad,
    )


def kartlar(masa: Masa, ipucu: Ipucu | None, acik: bool) -> Html:
    """Alınan kart yerinde kalır: böylece ne parmağın altındaki kart değişir ne odak kaybolur."""
    oyun = masa.oyun
    degerler = {ad: satir for ad, satir in oyun.degerler.items() if ad in masa.gorunenler}
    en_buyuk = max((max(satir.values()) for satir in degerler.values()), default=0) or 1
    secilebilir = acik and masa.secilebilir

    def kart(sira: int, mal: str) -> Html:
        sahip = oyun.secimler.index(mal) % len(oyun.oyuncular) if mal in oyun.secimler else None
        gorunen = [degerler[ad][mal] if ad in degerler else None for ad in oyun.oyuncular]
        satirlar = list(zip(oyun.oyuncular, gorunen, strict=True))
        okunan = [f"{ad}: {'gizli' if d is None else yaz(d)}" for ad, d in satirlar]
        etiket = None
        if sahip is not None:
            alan = oyun.oyuncular[sahip]
            etiket = cekimle(alan, f"{alan} aldı", "Siz aldınız")
        elif ipucu:
            etiket = _sonunda(ipucu, mal)
        yer = "ortada" if sahip is None else "alındı"
        resim = mal_resmi(mal, sira, data_move=sahip is None and mal, data_key=f"{yer} {mal}")
        return tag.li(
            button(
                (resim, tag.span(mal)),
                "sec",
                [mal, masa.el, len(oyun.secimler)],
                enabled=secilebilir and sahip is None,
                class_="oy-sec",
                data_key=f"sec {sira}",
                aria_description=", ".join(okunan),
            ),
            [_deger(i, ad, deger, en_buyuk) for i, (ad, deger) in enumerate(satirlar)],
            tag.span(etiket, class_="oy-etiket") if etiket else None,
            class_="oy-kart",
            data_oyuncu=sahip,
            data_onerilen=ipucu is not None and ipucu.mal == mal,
            data_key=f"kart {masa.el} {sira}",
            style=f"--sira:{sira}",
        )

    return tag.ul(
        [kart(sira, mal) for sira, mal in enumerate(oyun.mallar)],
        class_="oy-kartlar",
        aria_label="Mallar ve oyuncuların onlara verdiği değerler",
        data_cok=len(oyun.mallar) > 4,
        data_dagitildi=masa.el > 0,
    )


def _sonunda(ipucu: Ipucu, mal: str) -> str:
    puan = ipucu.secenekler[mal]
    return f"Sonunda {yaz(puan)}" if ipucu.plan else f"Ort. {ondalik_yaz(puan)}"


def _deger(oyuncu: int, ad: str, deger: Kesin | None, en_buyuk: Kesin) -> Html:
    return tag.span(
        tag.span(ad),
        " ",
        tag.b(GIZLI if deger is None else yaz(deger)),
        class_="oy-deger",
        data_oyuncu=oyuncu,
        style=f"--dolu:{100 * (deger or 0) // en_buyuk}%",
    )
