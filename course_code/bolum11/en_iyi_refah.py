#: @setup from bolum11.sekiller.iz_cizimleri import mallar
#: Bütün paylaşımları deneyip refahı en yüksek olanı saklayacağız.
from math import prod

from bolusum.mallar import faydalar
from bolusum.refah import butun_paylasimlar

deger = {
    "Ali": {"m1": 7, "m2": 5, "m3": 3, "m4": 1},
    "Ayşe": {"m1": 8, "m2": 6, "m3": 1, "m4": 1},
}  #: @draw mallar(deger, {})
olcut = prod  # ya da sum, min
rekor = None
for pay in butun_paylasimlar(deger):
    fayda = faydalar(deger, pay)  #: @draw mallar(deger, pay)
    refah = olcut(fayda)
    if rekor is None or refah > rekor:
        rekor, en_iyi = refah, pay  #: Faydalar {fayda}, refah {refah}: şimdiye kadarki en iyisi.
print(rekor, en_iyi)  #: Denenecek paylaşım kalmadı. En yüksek refah: {rekor}.
#: @draw mallar(deger, en_iyi)

# Beklenen çıktı:
# 72 {'Ali': ('m2', 'm3', 'm4'), 'Ayşe': ('m1',)}
