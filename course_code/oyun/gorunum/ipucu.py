"""İpucu: en iyi seçim ve nedeni."""

from kodizi.kit.controls import status
from kodizi.kit.html import Html, tag
from oyun.en_iyi_yanit import Ipucu, ipucu
from oyun.kurallar import Oyun
from oyun.masa import Masa
from oyun.rakipler import acgozlu
from oyun.yazim import ondalik_yaz, yaz


def oneri(masa: Masa) -> Ipucu | None:
    """En iyi seçim rakibin değerlerini ele verir; değerler gizliyken hesaplanmaz."""
    if masa.ipucu_acik and not masa.gizli:
        return ipucu(masa.oyun, masa.varsayilan_turler)
    return None


def ipucu_kutusu(masa: Masa, en_iyi: Ipucu | None) -> Html:
    """Kutu boşken de sayfadadır; ekran okuyucu ancak var olan bir bölgedeki değişimi okur."""
    icerik: object = None
    if en_iyi:
        icerik = [tag.b(f"{en_iyi.mal} alın. "), _gerekce(masa, en_iyi), _varsayim(masa, en_iyi)]
    elif masa.ipucu_acik:
        icerik = _gizliyken(masa.oyun)
    return status(icerik, class_="oy-ipucu", data_part="hint", data_key="ipucu kutusu")


def _gizliyken(oyun: Oyun) -> list[object]:
    """EF1 güvencesi, oyuncu her turda en sevdiği malı aldıysa geçerlidir."""
    deger = oyun.degerler[oyun.siradaki]
    hep_gozdesini_aldi = all(
        deger[mal] == deger[acgozlu(oyun.ilk(oyun.secimler.index(mal)))]
        for mal in oyun.paylasim[oyun.siradaki]
    )
    if hep_gozdesini_aldi:
        return [
            tag.b(f"{acgozlu(oyun)} güvenli bir seçim. "),
            "Kalanlar içinde en sevdiğiniz mal o. Her turda böyle seçerseniz, rakip ne yaparsa "
            "yapsın kıskançlığınız bir malı aşmaz (EF1).",
        ]
    return [
        tag.b(f"Kalanlar içinde en sevdiğiniz {acgozlu(oyun)}. "),
        "Daha önce gözdenizi almadığınız için EF1 güvencesi yok.",
    ]


def _gerekce(masa: Masa, en_iyi: Ipucu) -> str:
    mal, favori, ben = en_iyi.mal, en_iyi.favori, masa.oyun.siradaki
    puan = en_iyi.secenekler[mal]
    kazanc = yaz(puan) if en_iyi.plan else f"ortalama {ondalik_yaz(puan)}"
    if mal == favori:
        return f"En sevdiğiniz mal bu kez en iyi seçim: oyunu {kazanc} puanla bitirebilirsiniz."
    cumleler = []
    if en_iyi.plan and favori in en_iyi.plan.paylasim[ben]:
        deger = masa.oyun.degerler[ben]
        kiyas = "daha değerli" if deger[favori] > deger[mal] else "aynı değerde"
        cumleler.append(f"{favori} sizin için {kiyas}, ama onu sonra da alabilirsiniz.")
    if en_iyi.favoriyle and mal not in en_iyi.favoriyle.paylasim[ben]:
        cumleler.append(f"Önce {favori} alırsanız {mal} başkasına gider.")
    cumleler.append(f"Böylece {yaz(en_iyi.secenekler[favori])} yerine {kazanc} puana ulaşırsınız.")
    return " ".join(cumleler)


def _varsayim(masa: Masa, en_iyi: Ipucu) -> Html:
    yazi = "Kartların üstünde, o malla başlayıp en iyi oynarsanız ulaşacağınız puan yazıyor."
    if en_iyi.plan is None:
        yazi += " Rakip rastgele oynadığı için bunlar ortalamadır."
    elif not masa.bilgisayarlar:
        yazi += " Herkesin en iyi oynayacağı varsayıldı."
    return tag.small(" ", yazi)
