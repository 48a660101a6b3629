#: @setup from bolum11.sekiller.iz_cizimleri import mallar
#: Sırası gelen, kalan mallardan en çok istediğini alacak.
from itertools import cycle

deger = {
    "Ali": {"m1": 7, "m2": 5, "m3": 3, "m4": 1},
    "Ayşe": {"m1": 8, "m2": 6, "m3": 1, "m4": 1},
}  #: @draw mallar(deger, {})
sira = cycle(deger)
kalan = list(next(iter(deger.values())))
pay: dict[str, list[str]] = {k: [] for k in deger}
while kalan:
    kisi = next(sira)
    mal = max(kalan, key=lambda m: deger[kisi][m])
    pay[kisi].append(mal)
    #: @if len(kalan) > 1: {kisi}, kalanların en değerlisini alır: {mal} ({deger[kisi][mal]} puan).
    #: @else: Son malı {kisi} alır: {mal} ({deger[kisi][mal]} puan).
    #: @draw mallar(deger, pay)
    kalan.remove(mal)
for kisi in pay:
    print(kisi, *pay[kisi])

# Beklenen çıktı:
# Ali m1 m3
# Ayşe m2 m4
