"""Bölüm 11'in girdileri. Burada sonuç yoktur; her sonuç bunlardan hesaplanır."""

from fractions import Fraction

from adalet.matris import Matris
from adalet.ornekler import Ornek
from adalet.puanlar import Dilim
from bolusum.mallar import degerleri_kur
from bolusum.pasta import Zevk

# Kredi örneği: pozitif, borcunu ödeyen demektir.
IKI_GRUP = {
    "A": [Dilim(Fraction("0.8"), 40, 10), Dilim(Fraction("0.2"), 10, 40)],
    "B": [Dilim(Fraction("0.8"), 16, 4), Dilim(Fraction("0.2"), 16, 64)],
}
ESIK = Fraction("0.5")
C_GRUBU = Matris(TP=30, FP=20, FN=10, TN=40)
# Kurgu: kimseyi yanlışlıkla onaylamayan bir model.
YANLIS_POZITIFSIZ = {"A": Matris(25, 0, 25, 50), "B": Matris(16, 0, 16, 68)}

# Bireysel adalet. İki kişinin konumu kurgudur.
BENZER_KISILER = {"Ece": Fraction("0.475"), "Nur": Fraction("0.525")}
LIPSCHITZ_SABITI = 2
BASAMAK_CIKTILARI = (Fraction("0.2"), Fraction("0.8"))

# COMPAS: pozitif, iki yıl içinde yeniden suç kaydı oluşan demektir; puan 1–10 arası risk dilimidir.
COMPAS_KAYNAGI = (
    "Angwin, Larson, Mattu ve Kirchner, “Machine Bias”, ProPublica, 2016. Sayımlar, "
    "propublica/compas-analysis deposundaki compas-scores-two-years.csv dosyasının "
    "süzülmemiş satırlarından alınmıştır."
)
COMPAS = {
    "Siyah": [
        Dilim(1, 91, 307),
        Dilim(2, 119, 274),
        Dilim(3, 145, 201),
        Dilim(4, 177, 208),
        Dilim(5, 176, 189),
        Dilim(6, 215, 169),
        Dilim(7, 237, 163),
        Dilim(8, 245, 114),
        Dilim(9, 269, 111),
        Dilim(10, 227, 59),
    ],
    "Beyaz": [
        Dilim(1, 142, 539),
        Dilim(2, 113, 248),
        Dilim(3, 93, 180),
        Dilim(4, 113, 172),
        Dilim(5, 111, 130),
        Dilim(6, 111, 83),
        Dilim(7, 88, 55),
        Dilim(8, 82, 32),
        Dilim(9, 68, 30),
        Dilim(10, 45, 19),
    ],
}
COMPAS_ESIGI = 5

# Kurgu eğitim verisi. Özellikler: (geliri yüksek mi, faturalarını düzenli ödüyor mu).
KREDI_OZELLIKLERI = ("Yüksek gelir", "Düzenli fatura")
KREDI_ORNEKLERI = [
    Ornek(grup, ozellikler, gercek, sayi)
    for grup, ozellikler, odeyen, odemeyen in [
        ("A", (1, 1), 32, 3),
        ("A", (1, 0), 19, 16),
        ("A", (0, 1), 7, 8),
        ("A", (0, 0), 2, 13),
        ("B", (1, 1), 9, 1),
        ("B", (1, 0), 5, 5),
        ("B", (0, 1), 19, 21),
        ("B", (0, 0), 4, 36),
    ]
    for gercek, sayi in [(1, odeyen), (0, odemeyen)]
]

# Pastanın sol yarısı vanilyalı, sağ yarısı çikolatalıdır.
IKI_KISILIK_PASTA = {"Ali": Zevk(["1/2", "1/2"]), "Ayşe": Zevk(["1/4", "3/4"])}
UC_KISILIK_PASTA = {
    "Ali": Zevk(["0.25", "0.25", "0.25", "0.25"]),
    "Ayşe": Zevk(["0.1", "0.2", "0.3", "0.4"]),
    "Cem": Zevk(["0.4", "0.3", "0.2", "0.1"]),
}
UC_PARCA = degerleri_kur(
    ["X", "Y", "Z"],
    {"Ali": ["0.4", "0.3", "0.3"], "Ayşe": ["0.2", "0.35", "0.45"], "Cem": ["0.3", "0.3", "0.4"]},
)
UC_PARCA_PAYLASIMI = {"Ali": ("X",), "Ayşe": ("Y",), "Cem": ("Z",)}

MALLAR = degerleri_kur(["m1", "m2", "m3", "m4"], {"Ali": [7, 5, 3, 1], "Ayşe": [8, 6, 1, 1]})
OYUN_MALLARI = degerleri_kur(
    ["Pasta", "Kitap", "Kulaklık", "Top"], {"O1": [5, 4, 3, 1], "O2": [1, 9, 8, 1]}
)

# Stratejik sınıflandırma. Puanlar kurgudur ve iki grupta aynıdır; yalnız bütçeler farklıdır.
STRATEJIK_PUANLAR = {
    grup: [Fraction(yuzde, 100) for yuzde in (30, 40, 48, 53, 58, 63, 68, 74, 82, 90)]
    for grup in ("A", "B")
}
BUTCELER = {"A": Fraction("0.15"), "B": Fraction("0.03")}
NITELIK_SINIRI = Fraction("0.6")
STRATEJIK_ESIKLER = (Fraction("0.6"), Fraction("0.75"))

# Geri besleme döngüsü: iki bölgenin geçmiş kayıtları ve günlük gerçek olay sayıları.
ILK_KAYITLAR = (6, 5)
GUNLUK_OLAYLAR = (3, 3)
GUN_SAYISI = 4
