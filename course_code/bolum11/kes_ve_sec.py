#: @setup from bolum11.sekiller.iz_cizimleri import pasta
#: Biri pastayı kendince ikiye bölecek, öbürü parçalardan birini seçecek.
from bolusum.pasta import BUTUN, Zevk

zevk = {
    "Ali": Zevk([1, 1]),
    "Ayşe": Zevk([1, 3]),
}  #: @draw pasta(zevk)
kesen, secen = zevk  #: Kesen {kesen}, seçen {secen}. Çizgi nerede yüksekse kişi orayı sever.
sol, sag = zevk[kesen].bol(BUTUN, 2)
#: {kesen}, {sol[1]} noktasından keser: ona göre iki parça da yarım eder.
#: @draw pasta(zevk, parcalar=[sol, sag])
v = zevk[secen].deger
#: {secen} parçaları tartar: sol {v(*sol)}, sağ {v(*sag)} ediyor.
pay = {}
if v(*sol) >= v(*sag):
    pay[secen], pay[kesen] = sol, sag  #: {secen} solu seçer; sağ parça kesene kalır.
    #: @draw pasta(zevk, pay)
else:
    pay[secen], pay[kesen] = sag, sol  #: {secen} sağı seçer; sol parça kesene kalır.
    #: @draw pasta(zevk, pay)
for kisi in zevk:
    print(kisi, zevk[kisi].deger(*pay[kisi]))
    #: {kisi}, kendi ölçüsüyle pastanın {zevk[kisi].deger(*pay[kisi])} kadarını aldı.

# Beklenen çıktı:
# Ali 1/2
# Ayşe 3/4
