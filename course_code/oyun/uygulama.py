"""Adil Bölüşüm Oyunu: sayfadaki uygulama."""

from dataclasses import dataclass
from random import randrange

from kodizi.kit.app import Action, App
from kodizi.kit.html import Html, tag
from oyun.baglanti import baglanti_oku
from oyun.gorunum.cozumleme import cozumleme_kutusu
from oyun.gorunum.dugmeler import dugmeler
from oyun.gorunum.form import yeni_oyun_formu
from oyun.gorunum.ipucu import ipucu_kutusu, oneri
from oyun.gorunum.kiskanclik import kiskanclik_kutusu
from oyun.gorunum.sonuc import en_iyi_yanitlar, sonuc_kutusu, yargi
from oyun.gorunum.tahta import kartlar, oyuncular, sira_seridi
from oyun.kurallar import Oyun
from oyun.masa import Ayarlar, Masa, masa_kur
from oyun.taslak import Taslak, taslak_ac
from oyun.zar import EN_BUYUK_TOHUM


@dataclass
class Durum:
    masa: Masa
    taslak: Taslak | None = None
    form_acik: bool = False


def guncelle(durum: Durum, eylem: Action) -> Durum:
    if eylem.name == "formu_ac":
        return Durum(durum.masa, durum.taslak or taslak_ac(durum.masa), form_acik=True)
    if eylem.name.startswith("form:") and durum.taslak:
        return _formda(durum, durum.taslak, eylem)
    if eylem.name.startswith(("oyuncu-", "mal-")) and durum.taslak:  # etiketler adları izler
        durum.taslak.yazilanlari_al({eylem.name: eylem.value})
    else:
        durum.masa = _masada(durum.masa, eylem)
    return durum


def _masada(masa: Masa, eylem: Action) -> Masa:
    match eylem:
        case Action("sec", [mal, *_]):
            return masa.gec(masa.oyun.sec(mal))
        case Action("bilgisayar"):
            return masa.bilgisayar_oynasin()
        case Action("geri_al"):
            return masa.geri_al()
        case Action("bastan"):
            return masa.gec(masa.oyun.ilk(0))
        case Action("yeni_dagitim"):
            return _dagit(masa, masa.ayarlar)
        case Action("ipucu"):
            return masa._replace(ipucu_acik=not masa.ipucu_acik)
        case Action("duraklat", duraklatildi):
            return masa._replace(duraklatildi=duraklatildi)
        case Action("perde"):
            return masa._replace(perde_acik=True)
    raise ValueError(f"Bilinmeyen eylem: {eylem.name}")


def _formda(durum: Durum, taslak: Taslak, eylem: Action) -> Durum:
    taslak.yazilanlari_al(eylem.fields)
    match eylem.name.removeprefix("form:"):
        case "baslat":
            kendi = taslak.oyun(eylem) if taslak.ayarlar.duzey == "kendi" else None
            return Durum(_dagit(durum.masa, taslak.ayarlar, kendi), taslak)
        case "kapat":
            durum.form_acik = False
        case "kip":
            taslak.kip_sec(eylem.value)
        case "oyuncu_sayisi":
            taslak.oyuncu_sayisi = eylem.value
        case "mal_ekle":
            taslak.mal_ekle()
        case "mal_sil":
            taslak.mal_sil(eylem.value[0])
        case ayar:
            taslak.ayarlar = taslak.ayarlar._replace(**{ayar: eylem.value})
    return durum


def _dagit(eski: Masa, ayarlar: Ayarlar, kendi_oyunu: Oyun | None = None) -> Masa:
    masa = masa_kur(ayarlar._replace(tohum=randrange(EN_BUYUK_TOHUM)), kendi_oyunu)
    return masa._replace(el=eski.el + 1)


def baglantiyi_ac(durum: Durum, yazi: str) -> Durum:
    return Durum(baglanti_oku(yazi)._replace(el=durum.masa.el + 1))


def ciz(durum: Durum) -> Html:
    masa = durum.masa
    ipucu = oneri(masa)
    yanitlar = {} if durum.form_acik else en_iyi_yanitlar(masa)
    if durum.form_acik and durum.taslak:
        alt = [yeni_oyun_formu(durum.taslak)]
    elif masa.oyun.bitti:
        sonuc, cozumleme = sonuc_kutusu(masa, yanitlar), cozumleme_kutusu(masa.oyun)
        alt = [
            dugmeler(masa),
            tag.div(sonuc, kiskanclik_kutusu(masa), class_="oy-ikili"),
            cozumleme,
        ]
    else:
        alt = [dugmeler(masa), ipucu_kutusu(masa, ipucu), kiskanclik_kutusu(masa)]
    return tag.div(
        sira_seridi(masa, durum.form_acik, yargi(masa, yanitlar)),
        oyuncular(masa),
        kartlar(masa, ipucu, acik=not durum.form_acik),
        alt,
        class_="oy",
        role="group",
        aria_label="Adil Bölüşüm Oyunu",
    )


app = App(
    Durum(masa_kur(Ayarlar())),
    guncelle,
    ciz,
    open_link=baglantiyi_ac,
    styles=["gorunum/tahta.css", "gorunum/kutular.css"],
)
