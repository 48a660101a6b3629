#: @setup from bolum11.sekiller.iz_cizimleri import pasta
#: Bıçağı kaydırmak yerine her turda herkese nerede “dur” diyeceğini soracağız.
from fractions import Fraction

from bolusum.pasta import BUTUN, Zevk

zevk = {
    "Ali": Zevk([1, 1, 1, 1]),
    "Ayşe": Zevk([1, 2, 3, 4]),
    "Cem": Zevk([4, 3, 2, 1]),
}  #: @draw pasta(zevk)
kalan = list(zevk)
hak = Fraction(1, len(zevk))
sol, son = BUTUN
pay = {}
while len(kalan) > 1:
    dur = {}
    for kisi in kalan:
        dur[kisi] = zevk[kisi].kes(sol, hak)
        #: {kisi} için parça, bıçak {dur[kisi]} noktasına varınca {hak} eder.
        #: @draw pasta(zevk, pay, isaretler=dur)
    alan = min(dur, key=lambda k: dur[k])
    pay[alan] = (sol, dur[alan])  #: En soldaki işaret kazanır: {alan} “dur” der ve parçayı alır.
    #: @draw pasta(zevk, pay, isaretler=dur)
    kalan.remove(alan)
    sol = dur[alan]
pay[kalan[0]] = (sol, son)
#: Kalanı {kalan[0]} alır; bu parça onun için {zevk[kalan[0]].deger(sol, son)} ediyor.
#: @draw pasta(zevk, pay)
for kisi in pay:
    print(kisi, *pay[kisi])

# Beklenen çıktı:
# Cem 0 5/24
# Ali 5/24 13/24
# Ayşe 13/24 1
