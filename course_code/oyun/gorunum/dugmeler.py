"""Tahtanın altındaki düğmeler."""

from kodizi.kit.controls import button, share
from kodizi.kit.html import Html, tag
from oyun.baglanti import baglanti_yaz
from oyun.masa import MAL_SAYILARI, Masa


def dugmeler(masa: Masa) -> Html:
    oyun = masa.oyun
    return tag.div(
        _oyun_sonu(masa) if oyun.bitti else _oyun_surerken(masa),
        masa.ayarlar.duzey != "gizli"
        and button("Geri al", "geri_al", enabled=masa.geri_alinabilir),
        button("Yeni oyun", "formu_ac"),
        share("Paylaş", baglanti_yaz(masa)),
        class_="kz-row oy-dugmeler",
        data_key="dugmeler",
    )


def _oyun_sonu(masa: Masa) -> list[Html]:
    if masa.ayarlar.duzey not in MAL_SAYILARI:
        return [button("Yeniden oyna", "bastan", look="primary")]
    return [
        button("Yeni dağıtım", "yeni_dagitim", masa.el, look="primary"),
        button("Yeniden oyna", "bastan"),
    ]


def _oyun_surerken(masa: Masa) -> list[Html]:
    if masa.ayarlar.kip == "izle":
        durdu = masa.duraklatildi
        return [
            button("Sürdür" if durdu else "Duraklat", "duraklat", not durdu, data_key="duraklat"),
            button("Tek hamle", "bilgisayar", enabled=durdu),
        ]
    if not masa.gorunenler:
        return [button("Değerlerimi göster", "perde", len(masa.oyun.secimler), look="primary")]
    return [button("İpucu", "ipucu", enabled=masa.secilebilir, aria_pressed=masa.ipucu_acik)]
