"""Bir dağıtımı bağlantıya yazar ve bağlantıdan okur: sürüm.içerik.sağlama"""

import json
from binascii import a2b_base64, b2a_base64, crc32

from kodizi.kit.app import Refusal
from oyun.kurallar import oyun_kur
from oyun.masa import DUZEYLER, KIPLER, Ayarlar, Masa, masa_kur
from oyun.turler import TURLER
from oyun.zar import EN_BUYUK_TOHUM

SURUM = "1"
BOZUK = (
    "Bağlantı bozuk ya da eksik kopyalanmış; gönderen kişiden yeniden isteyin. "
    "Masadaki oyun olduğu gibi duruyor."
)


def baglanti_yaz(masa: Masa) -> str:
    """Seçimler yazılmaz: bağlantıyı açan, aynı dağıtıma baştan başlar."""
    icerik: list[object] = [*masa.ayarlar]
    if masa.ayarlar.duzey == "kendi":
        satirlar = [[str(deger) for deger in satir] for satir in masa.oyun.satirlar]
        icerik += [masa.oyun.oyuncular, masa.oyun.mallar, satirlar]
    return paketle(json.dumps(icerik, separators=(",", ":")))


def paketle(icerik: str) -> str:
    """Sağlama, yolda değişen bir bağlantının sessizce başka bir oyun açmasını önler."""
    govde = b2a_base64(icerik.encode()).decode().rstrip("=\n")
    return f"{SURUM}.{govde}.{crc32(icerik.encode()):x}"


def baglanti_oku(yazi: str) -> Masa:
    """Bağlantıyı herkes yazmış olabilir; her parçası denetlenir.

    >>> masa = masa_kur(Ayarlar("alti", tohum=7))
    >>> baglanti_oku(baglanti_yaz(masa)) == masa
    True
    """
    try:
        _, govde, _ = yazi.split(".")
        icerik = a2b_base64(govde + "==").decode()
        if paketle(icerik) != yazi:
            raise Refusal(BOZUK)
        return _masa(json.loads(icerik))
    except (ValueError, TypeError, RecursionError):
        raise Refusal(BOZUK) from None


def _masa(icerik: object) -> Masa:
    match icerik:
        case [str(duzey), str(kip), str(rakip), str(ilk), bool(meydan), int(tohum), *kalan] if (
            duzey in DUZEYLER
            and kip in KIPLER
            and {rakip, ilk} <= set(TURLER)
            and 0 <= tohum <= EN_BUYUK_TOHUM
        ):
            ayarlar = Ayarlar(duzey, kip, rakip, ilk, meydan, tohum)
        case _:
            raise Refusal(BOZUK)
    match kalan:
        case [] if duzey != "kendi":
            return masa_kur(ayarlar)
        case [list(oyuncular), list(mallar), list(satirlar)] if duzey == "kendi":
            yazilar = [[str(deger) for deger in satir] for satir in satirlar]
            return masa_kur(ayarlar, oyun_kur(oyuncular, mallar, yazilar))
    raise Refusal(BOZUK)
