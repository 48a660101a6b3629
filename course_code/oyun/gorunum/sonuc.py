"""Oyun sonu: oynanan oyunun, en iyi yanıtla ya da dengeyle karşılaştırılması."""

from bolusum.kiskanclik import kiskancsiz_mi
from bolusum.mallar import ef1_mi
from kodizi.kit.html import Html, tag
from oyun.en_iyi_yanit import Kayip, Yanit, en_iyi_yanit
from oyun.kurallar import Oyun
from oyun.masa import Masa
from oyun.rakipler import oynat
from oyun.yazim import cekimle, ondalik_yaz, skor, yaz


def en_iyi_yanitlar(masa: Masa) -> dict[str, Yanit]:
    """Bilgisayara karşı oyunda yalnız insanın, öbür kiplerde herkesin oyunu değerlendirilir."""
    oyun = masa.oyun
    if not oyun.bitti:
        return {}
    oyuncular = oyun.oyuncular[:1] if masa.ayarlar.kip == "tek" else oyun.oyuncular
    return {ad: en_iyi_yanit(oyun, ad, masa.varsayilan_turler) for ad in oyuncular}


def yargi(masa: Masa, yanitlar: dict[str, Yanit]) -> str:
    """Sıra şeridine sığacak kısa bir değerlendirme."""
    if masa.ayarlar.kip != "tek" or not yanitlar:
        return ""
    yanit = yanitlar[masa.oyun.oyuncular[0]]
    if yanit.plan is None:
        if yanit.kayiplar:
            return "Ortalamada daha iyi bir seçim vardı."
        return "Ortalamada en iyi seçimleri yaptınız."
    if not yanit.kayiplar:
        return "Kusursuz!"
    gizliydi = masa.ayarlar.duzey == "gizli"
    return "Değerleri bilseydiniz daha iyisi vardı." if gizliydi else "Daha iyisi vardı."


def sonuc_kutusu(masa: Masa, yanitlar: dict[str, Yanit]) -> Html:
    oyun, tek = masa.oyun, masa.ayarlar.kip == "tek"
    kusursuz = not any(yanit.kayiplar for yanit in yanitlar.values())
    kurali = any(yanit.plan is None for yanit in yanitlar.values())
    if kurali:
        baslik = "Ortalamada daha iyisi yoktu" if kusursuz else "Hangi seçim daha iyiydi?"
        en_iyi = _rozet(kusursuz, "Ortalamada en iyi", "Ortalamada en iyi değil")
    else:
        baslik = "Daha iyisi yoktu" if kusursuz else "Puan nerede kaçtı?"
        en_iyi = _rozet(kusursuz, "En iyi oyun", "En iyi değil")
    return tag.div(
        tag.p(baslik, class_="oy-baslik"),
        tag.div(
            en_iyi,
            _rozet(kiskancsiz_mi(oyun.tablo), "Kıskançsız", "Kıskançlık var"),
            _rozet(ef1_mi(oyun.degerler, oyun.paylasim), "EF1", "EF1 değil"),
            class_="kz-row",
            data_part="verdict",
        ),
        [_karsilastirma(oyun, ad, yanit) for ad, yanit in yanitlar.items()]
        if masa.bilgisayarlar
        else _dengeyle_karsilastirma(oyun, yanitlar, kusursuz),
        kurali
        and tag.small(
            "Şans değil, seçimler değerlendirilir. Kura yüzünden tek bir oyun, ortalamanın "
            "üstünde de altında da bitebilir."
        ),
        masa.ayarlar.duzey == "gizli"
        and not (kusursuz or kurali)
        and tag.small("Bu karşılaştırma, oyun sürerken gizli olan değerleri de kullanır."),
        class_="oy-kutu",
        data_part="result",
        data_key="sonuc",
        data_kutlama=tek and kusursuz,
    )


def _rozet(saglandi: bool, evet: str, hayir: str) -> Html:
    return tag.span(evet if saglandi else hayir, class_="oy-rozet", data_saglandi=saglandi)


def _karsilastirma(oyun: Oyun, ad: str, yanit: Yanit) -> Html:
    """Bilgisayarın nasıl oynadığı bellidir; ona verilecek en iyi yanıt gerçek bir hedeftir."""
    en_buyuk = max(yanit.alinan, yanit.en_iyi) or 1
    cubuklar = [
        (cekimle(ad, ad, "Sizin puanınız"), yanit.alinan, yaz),
        ("En iyi yanıt", yanit.en_iyi, yaz)
        if yanit.plan
        else ("En iyi yanıtın ortalaması", yanit.en_iyi, ondalik_yaz),
    ]
    plan = None
    if yanit.kayiplar and yanit.plan:
        tur = _tur(oyun, yanit.kayiplar[0])
        mallar = ", ".join(yanit.plan.paylasim[ad][tur - 1 :])
        plan = tag.p(
            f"En iyi yanıt, {tur}. turdan başlayarak sırasıyla şunları alır: "
            f"{mallar} ({skor(yanit.plan.faydalar)})."
        )
    return tag.div(
        [
            tag.span(
                tag.span(etiket),
                " ",
                tag.b(yazim(deger)),
                class_="oy-deger",
                style=f"--dolu:{100 * deger // en_buyuk}%",
            )
            for etiket, deger, yazim in cubuklar
        ],
        [_kayip(oyun, kayip, ortalama=yanit.plan is None) for kayip in yanit.kayiplar],
        plan,
        class_="oy-cumleler",
        data_oyuncu=oyun.oyuncular.index(ad),
        data_part=f"player-{oyun.oyuncular.index(ad)}",
    )


def _dengeyle_karsilastirma(oyun: Oyun, yanitlar: dict[str, Yanit], kusursuz: bool) -> list[Html]:
    """İnsanlar dengeden sapabilir; o zaman denge puanı ne tavandır ne de güvence."""
    denge = oynat(oyun.ilk(0), "stratejik").faydalar
    herkes = "İkisi de" if len(oyun.oyuncular) == 2 else "Herkes"
    if not kusursuz:
        ozet = f"{herkes} en iyi oynasaydı oyun {skor(denge)} biterdi."
    elif denge == oyun.faydalar:
        ozet = f"{herkes} en iyi oynadı: {skor(denge)}, oyunun dengesidir."
    else:
        ozet = (
            f"{herkes} en iyi oynadı. Eşit seçeneklerden hep masada önce geleni alsalardı "
            f"oyun {skor(denge)} biterdi."
        )

    def oyuncu(sira: int, ad: str, yanit: Yanit) -> Html:
        hatasiz = "Her turda en iyi seçimi yaptı."
        if yanit.alinan != denge[sira]:
            hatasiz += " Puanı başkasının seçimlerine de bağlı."
        return tag.div(
            tag.p(tag.b(f"{ad}: {yaz(yanit.alinan)} puan. "), not yanit.kayiplar and hatasiz),
            [_kayip(oyun, kayip, ortalama=False) for kayip in yanit.kayiplar],
            class_="oy-cumleler",
            data_part=f"player-{sira}",
        )

    return [
        tag.p(ozet, data_part="equilibrium"),
        *(oyuncu(sira, *cift) for sira, cift in enumerate(yanitlar.items()) if not kusursuz),
        tag.small("Her seçim, ondan sonra herkesin en iyi oynayacağı varsayılarak ölçüldü."),
    ]


def _tur(oyun: Oyun, kayip: Kayip) -> int:
    return kayip.sira // len(oyun.oyuncular) + 1


def _kayip(oyun: Oyun, kayip: Kayip, ortalama: bool) -> Html:
    if ortalama:
        sonuc = f"ortalamada {ondalik_yaz(kayip.miktar)} puan kaybettirir"
    else:
        sonuc = f"{yaz(kayip.miktar)} puan kaybettirdi"
    return tag.p(
        tag.b(f"{_tur(oyun, kayip)}. turda "),
        f"{kayip.onerilen} yerine {kayip.alinan} almak {sonuc}.",
    )
