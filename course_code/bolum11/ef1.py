#: @setup from bolum11.sekiller.iz_cizimleri import kiskanclik
#: Her kıskançlık için bir ok çizecek, sonra tek bir malla bitip bitmediğine bakacağız.
from itertools import permutations

deger = {
    "Ali": {"a": 6, "b": 2, "c": 3, "d": 1},
    "Ayşe": {"a": 7, "b": 1, "c": 2, "d": 2},
    "Cem": {"a": 1, "b": 2, "c": 5, "d": 4},
}
pay = {
    "Ali": ["a"],
    "Ayşe": ["c", "d"],
    "Cem": ["b"],
}  #: @draw kiskanclik(pay, {})
biter = {}
for i, j in permutations(deger, 2):
    kendi = sum(deger[i][m] for m in pay[i])
    onun = [deger[i][m] for m in pay[j]]
    #: {i} için kendi payı {kendi}, öteki pay ({j}) {sum(onun)} ediyor:
    #: {"kıskanıyor" if sum(onun) > kendi else "kıskanmıyor"}.
    if sum(onun) > kendi:
        kalan = sum(onun) - max(onun)
        biter[i, j] = kalan <= kendi
        #: O paydan en değerli mal çıkınca {kalan} kalıyor: kıskançlık
        #: {"bitiyor" if kalan <= kendi else "sürüyor"}.
        #: @draw kiskanclik(pay, biter)
print("EF1:", all(biter.values()))
#: @if not biter: Hiç ok yok: paylaşım kıskançsız, dolayısıyla EF1.
#: @if biter and all(biter.values()): Her kıskançlık tek bir malla bitiyor: paylaşım EF1.
#: @else: Tek bir malla bitmeyen kıskançlık var: paylaşım EF1 değil.

# Beklenen çıktı:
# EF1: False
