"""Farklı yöntemlerle eğitilen modelleri karşılaştıran tablolar."""

from collections.abc import Mapping, Sequence

from adalet.egitim import Model, degerlendir
from adalet.matris import birlestir
from adalet.on_isleme import agirliklar
from adalet.ornekler import Ornek
from adalet.puanlar import Kural
from adalet.sayilar import Kesin
from bolum11.veri import KREDI_OZELLIKLERI
from kodizi.kit import format_value
from kodizi.kit.html import Html, fragment, tag
from kodizi.kit.table import Cell, table


def kural_metni(model: Model) -> str:
    """İki özellikli bir modelin kimi onayladığı.

    >>> kural_metni(Model((1, 0), 1)), kural_metni(Model((1, 1), 1))
    ('yüksek gelir', 'yüksek gelir ya da düzenli fatura')
    """
    gelir, fatura = (ad.lower() for ad in KREDI_OZELLIKLERI)
    kararlar = tuple(model.karar(kisi) for kisi in [(0, 0), (1, 0), (0, 1), (1, 1)])
    metinler: dict[tuple[int, ...], str] = {
        (0, 0, 0, 0): "kimse onaylanmaz",
        (0, 0, 0, 1): f"{gelir} ve {fatura}",
        (0, 1, 0, 1): gelir,
        (0, 0, 1, 1): fatura,
        (0, 1, 1, 1): f"{gelir} ya da {fatura}",
        (1, 1, 1, 1): "herkes onaylanır",
    }
    return metinler[kararlar]


def model_tablosu(modeller: Mapping[str, Model], ornekler: Sequence[Ornek]) -> Html:
    """Her modelin kuralı, gruplardaki oranları ve doğruluğu."""
    satirlar = []
    for ad, model in modeller.items():
        matrisler = degerlendir(model, ornekler)
        oranlar = [
            fragment(
                tag.div(f"{grup}:\N{NO-BREAK SPACE}{format_value(matris.olc(oran), '.2f')}")
                for grup, matris in matrisler.items()
            )
            for oran in ("secim_orani", "TPR")
        ]
        dogruluk = birlestir(matrisler.values()).dogruluk
        satirlar.append([Cell(ad, note=kural_metni(model)), *oranlar, dogruluk])
    return table(satirlar, columns=["Model", "Seçim oranı", "TPR", "Doğruluk"], spec=".1%")


def veri_tablosu(ornekler: Sequence[Ornek]) -> Html:
    """Grubu ve özellikleri aynı olanlardan kaçı ödüyor, kaçı ödemiyor?"""
    sayilar: dict[tuple[object, ...], list[Kesin]] = {}
    for ornek in ornekler:
        kimler = (ornek.grup, *map(bool, ornek.ozellikler))
        sayilar.setdefault(kimler, [0, 0])[1 - ornek.gercek] += ornek.agirlik
    return table(
        [[*kimler, *sayi] for kimler, sayi in sayilar.items()],
        columns=["Grup", *KREDI_OZELLIKLERI, "Öder", "Ödemez"],
    )


def kural_tablosu(kurallar: Mapping[str, Kural]) -> Html:
    """Her grupta her puanın onay olasılığı."""
    puanlar = sorted({puan for kural in kurallar.values() for puan in kural}, reverse=True)
    return table(
        [[grup, *(kural[puan] for puan in puanlar)] for grup, kural in kurallar.items()],
        columns=["Grup", *(f"Puan {format_value(puan, 'g')}" for puan in puanlar)],
        caption="Onay olasılıkları",
    )


def agirlik_tablosu(ornekler: Sequence[Ornek]) -> Html:
    """Her (grup, sonuç) çiftinin ağırlıklandırmadan önceki ve sonraki büyüklüğü."""
    satirlar = []
    for (grup, gercek), carpan in agirliklar(ornekler).items():
        sayi = sum(o.agirlik for o in ornekler if (o.grup, o.gercek) == (grup, gercek))
        ad = f"{grup}, {'öder' if gercek else 'ödemez'}"
        satirlar.append([ad, sayi, sayi * carpan, Cell(carpan, ".2f")])
    return table(satirlar, columns=["", "Gözlenen", "Beklenen", "Ağırlık"], spec="g")
