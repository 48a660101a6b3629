"""Yeni oyun formu."""

from kodizi.kit.controls import button, checkbox, choices, field, form, row
from kodizi.kit.html import Html, fragment, tag
from oyun.kurallar import EN_AZ_OYUNCU, EN_COK_OYUNCU
from oyun.masa import DUZEYLER, KIPLER
from oyun.taslak import Taslak, alan_adi
from oyun.turler import TURLER

TUR_ACIKLAMALARI = {
    "acgozlu": "Açgözlü, kalanlar içinde en sevdiği malı alır.",
    "rastgele": "Rastgele, değerlere bakmadan kura çeker.",
    "stratejik": "Stratejik, herkesin değerlerini bilir ve oyunu sonuna kadar hesaplar.",
}


def yeni_oyun_formu(taslak: Taslak) -> Html:
    ayarlar = taslak.ayarlar
    izle = ayarlar.kip == "izle"
    rakip = [
        choices("Öteki bilgisayar" if izle else "Rakip", "form:rakip", ayarlar.rakip, TURLER),
        tag.small(TUR_ACIKLAMALARI[ayarlar.rakip]),
    ]
    meydan = "Meydan okuma: hep en sevdiğini almak yetmesin"
    icerik = form(
        tag.p("Yeni oyun", class_="oy-baslik", tabindex=-1, data_focus=True),
        choices("Düzey", "form:duzey", ayarlar.duzey, DUZEYLER),
        choices("Kim oynuyor?", "form:kip", ayarlar.kip, KIPLER),
        izle and choices("İlk bilgisayar", "form:ilk_bilgisayar", ayarlar.ilk_bilgisayar, TURLER),
        ayarlar.kip != "birlikte" and rakip,
        ayarlar.meydan_okunabilir and checkbox(meydan, "form:meydan_okuma", ayarlar.meydan_okuma),
        ayarlar.duzey == "kendi" and _kendi_mallari(taslak),
        row(
            button("Başlat", "form:baslat", look="primary"),
            button("Oyuna dön", "form:kapat", aria_keyshortcuts="Escape"),
        ),
    )
    return tag.div(icerik, class_="oy-kutu", data_key="form")


def _kendi_mallari(taslak: Taslak) -> Html:
    sayilar = {n: n for n in range(EN_AZ_OYUNCU, EN_COK_OYUNCU + 1)}
    adlar = [
        field(f"{i + 1}. oyuncu", alan_adi("oyuncu", i), ad, live=True)
        for i, ad in enumerate(taslak.oyuncular[: taslak.oyuncu_sayisi])
    ]
    return fragment(
        choices("Oyuncu sayısı", "form:oyuncu_sayisi", taslak.oyuncu_sayisi, sayilar),
        tag.div(adlar, class_="oy-satir", data_key="adlar"),
        tag.small("Her mala oyuncuların verdiği değerleri yazın. Örneğin 3 ya da 0,5 ya da 1/2."),
        [_mal_satiri(taslak, j) for j in range(len(taslak.mallar))],
        row(button("Mal ekle", "form:mal_ekle")),
    )


def _mal_satiri(taslak: Taslak, j: int) -> Html:
    hangi = f"{j + 1}. mal"
    mal = taslak.mallar[j].strip() or hangi
    degerler = [
        field(
            (tag.span(f"{mal}, ", class_="kz-unseen"), ad.strip() or f"{i + 1}. oyuncu"),
            alan_adi("deger", i, j),
            taslak.satirlar[i][j],
        )
        for i, ad in enumerate(taslak.oyuncular[: taslak.oyuncu_sayisi])
    ]
    sil = button(
        "Sil",
        "form:mal_sil",
        [j, len(taslak.mallar)],  # çift tıklama, yerine kayan malı da silmesin
        enabled=len(taslak.mallar) > 1,
        look="quiet",
        aria_label=f"Sil: {mal}",
        data_key=f"sil {j}",
    )
    ad = field(hangi, alan_adi("mal", j), taslak.mallar[j], live=True)
    return tag.div(ad, degerler, sil, class_="oy-satir oy-mal", data_key=f"satir {j}")
