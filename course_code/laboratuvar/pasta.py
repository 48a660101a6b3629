"""Pasta laboratuvarı: zevkleri biçimlendirin, bir protokol seçin ve adım adım izleyin."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from bolum11.sekiller.pasta_sekilleri import TATLAR, pasta_cizimi
from bolum11.veri import IKI_KISILIK_PASTA, UC_KISILIK_PASTA
from bolusum.dubins_spanier import dubins_spanier
from bolusum.even_paz import even_paz
from bolusum.hakem import Sonuc
from bolusum.kes_ve_sec import kes_ve_sec
from bolusum.kiskanclik import kiskananlar
from bolusum.pasta import Zevk, Zevkler, deger_tablosu, orantili_mi
from bolusum.selfridge_conway import selfridge_conway
from bolusum.son_azalan import son_azalan
from kodizi.kit.app import Action, App, Refusal
from kodizi.kit.controls import button, choices, columns, row, select, slider, status
from kodizi.kit.html import Html, tag
from kodizi.kit.table import Cell, table

EN_COK_BEGENI = 10
ALT_YAZI = "Renkli alan kişinin payı, sarı alan ona sorulan parça, üçgen koyduğu işarettir."


class Protokol(NamedTuple):
    ad: str
    isle: Callable[[Zevkler, Sequence[str]], Sonuc]
    kisi_sayilari: tuple[int, ...]


PROTOKOLLER = {
    "kes_ve_sec": Protokol("Kes-ve-seç", kes_ve_sec, (2,)),
    "son_azalan": Protokol("Son azalan", son_azalan, (3, 2, 4)),
    "dubins_spanier": Protokol("Hareketli bıçak", dubins_spanier, (3, 2, 4)),
    "even_paz": Protokol("Even–Paz", even_paz, (3, 2, 4)),
    "selfridge_conway": Protokol("Selfridge–Conway", selfridge_conway, (3,)),
}


def begeniler(zevk: Zevk) -> list[int]:
    """Bir zevki, sürgülerin ortalarına düşen dört tam sayıya çevirir.

    >>> begeniler(Zevk([1, 3]))
    [2, 2, 6, 6]
    """
    ceyrekler = [zevk.deger(Fraction(i, 4), Fraction(i + 1, 4)) for i in range(4)]
    payda = lcm(*(deger.denominator for deger in ceyrekler))
    return [int(deger * payda) * (2 * EN_COK_BEGENI // payda) for deger in ceyrekler]


@dataclass
class Durum:
    sofralar: dict[int, dict[str, list[int]]]  # her kişi sayısı için herkesin beğenileri
    protokol: str = "son_azalan"
    kisi_sayisi: int = 3
    baslayan: int = 0
    duzenlenen: int = 0
    adim: int | None = 0  # None: son adım; zevkler değişse de sonda kalınır

    @property
    def sofra(self) -> dict[str, list[int]]:
        return self.sofralar[self.kisi_sayisi]

    @property
    def zevkler(self) -> dict[str, Zevk]:
        return {kisi: Zevk(dilimler) for kisi, dilimler in self.sofra.items()}

    def sonuc(self) -> tuple[Sonuc, int]:
        """Protokolün bütün adımları ve kaçının gösterildiği."""
        kisiler = list(self.sofra)
        sira = kisiler[self.baslayan :] + kisiler[: self.baslayan]
        sonuc = PROTOKOLLER[self.protokol].isle(self.zevkler, sira)
        hepsi = len(sonuc.adimlar)
        return sonuc, hepsi if self.adim is None else min(self.adim, hepsi)


def baslangic() -> Durum:
    dortlu = UC_KISILIK_PASTA | {"Ece": Zevk([1, 4, 4, 1])}
    sofralar = {
        len(zevkler): {kisi: begeniler(zevk) for kisi, zevk in zevkler.items()}
        for zevkler in (IKI_KISILIK_PASTA, UC_KISILIK_PASTA, dortlu)
    }
    return Durum(sofralar)


def guncelle(durum: Durum, eylem: Action) -> Durum:
    match eylem:
        case Action("protokol", protokol):
            durum.protokol, durum.adim = protokol, 0
            uygunlar = PROTOKOLLER[protokol].kisi_sayilari
            if durum.kisi_sayisi not in uygunlar:
                durum.kisi_sayisi, durum.baslayan, durum.duzenlenen = uygunlar[0], 0, 0
        case Action("kisi_sayisi", sayi):
            durum.kisi_sayisi, durum.baslayan, durum.duzenlenen, durum.adim = sayi, 0, 0, 0
        case Action("baslayan", sira):
            durum.baslayan = sira
        case Action("duzenlenen", sira):
            durum.duzenlenen = sira
        case Action("git", kac):
            sonuc, adim = durum.sonuc()
            durum.adim = None if adim + kac >= len(sonuc.adimlar) else max(adim + kac, 0)
        case Action("uca", adim):
            durum.adim = adim
        case Action(surgu, begeni):
            tat, sayi, sira = surgu.split()
            dilimler = list(durum.sofralar[int(sayi)].values())[int(sira)]
            dilimler[list(TATLAR).index(tat)] = begeni
            if not any(dilimler):
                raise Refusal("En az bir tadın değeri sıfırdan büyük olmalı.", surgu)
    return durum


def ciz(durum: Durum) -> object:
    sonuc, adim = durum.sonuc()
    simdi, zevkler, bitti = sonuc.ilk(adim), durum.zevkler, adim == len(sonuc.adimlar)
    sayac = (
        f"Adım {adim} / {len(sonuc.adimlar)} · {simdi.sorgu_sayisi} sorgu · "
        f"{len(simdi.kesimler)} kesim"
    )
    olan = simdi.adimlar[-1].aciklama if adim else "Pasta henüz bütün. İleri ile başlayın."
    izleme = tag.div(
        pasta_cizimi(zevkler, simdi, soruyla=not bitti, alt_yazi=ALT_YAZI),
        row(
            button("Başa", "uca", 0, enabled=adim > 0),
            button("Geri", "git", -1, enabled=adim > 0),
            button("İleri", "git", 1, enabled=not bitti, look="primary"),
            button("Sona", "uca", None, enabled=not bitti),
        ),
        status(tag.small(sayac), " ", tag.p(olan), class_="lab-not lab-adim", data_part="step"),
        class_="lab-yigin lab-ortali",
    )
    return _secenekler(durum), columns(
        izleme,
        tag.div(_zevk_surguleri(durum), _kiskanclik(zevkler, simdi, bitti), class_="lab-yigin"),
    )


def _secenekler(durum: Durum) -> Html:
    sayilar = {n: str(n) for n in sorted(PROTOKOLLER[durum.protokol].kisi_sayilari)}
    return tag.div(
        select("Protokol", "protokol", durum.protokol, {k: p.ad for k, p in PROTOKOLLER.items()}),
        select("Kişi", "kisi_sayisi", durum.kisi_sayisi, sayilar),
        select("Başlayan", "baslayan", durum.baslayan, dict(enumerate(durum.sofra))),
        class_="lab-secenekler",
    )


def _zevk_surguleri(durum: Durum) -> Html:
    dilimler = list(durum.sofra.values())[durum.duzenlenen]
    surguler = [
        slider(tat, f"{tat} {durum.kisi_sayisi} {durum.duzenlenen}", begeni, 0, EN_COK_BEGENI)
        for tat, begeni in zip(TATLAR, dilimler, strict=True)
    ]
    return tag.div(
        choices("Kimin zevki?", "duzenlenen", durum.duzenlenen, dict(enumerate(durum.sofra))),
        tag.div(surguler, class_="lab-ikili"),
        class_="lab-yigin",
        style=f"--kz-control-color:var(--kz-series-{durum.duzenlenen})",
    )


def _kiskanclik(zevkler: Zevkler, simdi: Sonuc, bitti: bool) -> Html:
    tablo = deger_tablosu(zevkler, simdi.paylar)
    ciftler = kiskananlar(tablo)
    satirlar = [
        [
            kisi,
            *(Cell(d, mark="focus" if (kisi, o) in ciftler else None) for o, d in gozunde.items()),
        ]
        for kisi, gozunde in tablo.items()
    ]
    kiskananlari = ", ".join(dict.fromkeys(kisi for kisi, _ in ciftler))
    yargi = f"Kıskanan: {kiskananlari}." if ciftler else "Kimse kimseyi kıskanmıyor."
    if not any(simdi.paylar.values()):
        yargi = "Henüz kimsenin payı yok."
    elif bitti:
        yargi = f"Bölüşüm orantılı{'' if orantili_mi(zevkler, simdi.paylar) else ' değil'}. {yargi}"
    return tag.div(
        table(satirlar, columns=["", *zevkler], caption="Satırdakinin gözünde paylar"),
        status(tag.b(yargi), data_key="yargi"),
        class_="lab-yigin lab-ortali",
        data_part="envy",
    )


app = App(baslangic(), guncelle, ciz, styles=["laboratuvar.css"])
