"""Oyun sonu: oynanan oyunun, en iyi yanıtla karşılaştırılması."""

from bolusum.kiskanclik import kiskancsiz_mi
from bolusum.mallar import ef1_mi
from kodizi.kit.html import Html, tag
from oyun.arama import Dengeler
from oyun.en_iyi_yanit import Kayip, Yanit, en_iyi_yanit
from oyun.masa import Masa
from oyun.yazim import cekimle, skor, yaz


def en_iyi_yanitlar(masa: Masa) -> dict[str, Yanit]:
    """Bilgisayara karşı oyunda yalnız insanın, öbür kiplerde herkesin oyunu değerlendirilir."""
    oyun = masa.oyun
    if not oyun.bitti:
        return {}
    oyuncular = oyun.oyuncular[:1] if masa.ayarlar.kip == "tek" else oyun.oyuncular
    dengeler: Dengeler = {}
    return {ad: en_iyi_yanit(oyun, ad, masa.varsayilan_turler, dengeler) for ad in oyuncular}


def yargi(masa: Masa, yanitlar: dict[str, Yanit]) -> str:
    """Sıra şeridine sığacak kısa bir değerlendirme."""
    if masa.ayarlar.kip != "tek" or not yanitlar:
        return ""
    return "Daha iyisi vardı." if yanitlar[masa.oyun.oyuncular[0]].kayiplar else "Kusursuz!"


def sonuc_kutusu(masa: Masa, yanitlar: dict[str, Yanit]) -> Html:
    oyun, tek = masa.oyun, masa.ayarlar.kip == "tek"
    kusursuz = not any(yanit.kayiplar for yanit in yanitlar.values())
    baslik = "Daha iyisi yoktu" if kusursuz else "Puan nerede kaçtı?"
    return tag.div(
        tag.p(baslik, class_="oy-baslik"),
        tag.div(
            _rozet(kusursuz, "En iyi oyun", "En iyi değil"),
            _rozet(kiskancsiz_mi(oyun.tablo), "Kıskançsız", "Kıskançlık var"),
            _rozet(ef1_mi(oyun.degerler, oyun.paylasim), "EF1", "EF1 değil"),
            class_="kz-row",
            data_part="verdict",
        ),
        [_karsilastirma(masa, ad, yanit) for ad, yanit in yanitlar.items()],
        not masa.bilgisayarlar
        and tag.small("En iyi yanıt, ötekilerin de en iyi oynadığını varsayar."),
        class_="oy-kutu",
        data_part="result",
        data_key="sonuc",
        data_kutlama=tek and kusursuz,
    )


def _rozet(saglandi: bool, evet: str, hayir: str) -> Html:
    return tag.span(evet if saglandi else hayir, class_="oy-rozet", data_saglandi=saglandi)


def _karsilastirma(masa: Masa, ad: str, yanit: Yanit) -> Html:
    en_buyuk = max(yanit.alinan, yanit.en_iyi) or 1
    cubuklar = {
        cekimle(ad, ad, "Sizin puanınız"): yanit.alinan,
        "En iyi yanıt" if yanit.plan else "En iyi yanıtın ortalaması": yanit.en_iyi,
    }
    plan = None
    if yanit.kayiplar and yanit.plan:
        mallar = ", ".join(yanit.plan.paylasim[ad])
        plan = tag.p(
            f"En iyi yanıt sırasıyla şunları alır: {mallar} ({skor(yanit.plan.faydalar)})."
        )
    return tag.div(
        [
            tag.span(
                tag.span(etiket),
                " ",
                tag.b(yaz(deger)),
                class_="oy-deger",
                style=f"--dolu:{100 * deger // en_buyuk}%",
            )
            for etiket, deger in cubuklar.items()
        ],
        [_kayip(masa, kayip, ortalama=yanit.plan is None) for kayip in yanit.kayiplar],
        plan,
        class_="oy-cumleler",
        data_oyuncu=masa.oyun.oyuncular.index(ad),
    )


def _kayip(masa: Masa, kayip: Kayip, ortalama: bool) -> Html:
    tur = kayip.sira // len(masa.oyun.oyuncular) + 1
    miktar = f"{'ortalama ' * ortalama}{yaz(kayip.miktar)}"
    return tag.p(
        tag.b(f"{tur}. turda "),
        f"{kayip.onerilen} yerine {kayip.alinan} almak {miktar} puan kaybettirdi.",
    )
