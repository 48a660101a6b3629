#: @setup from bolum11.sekiller.iz_cizimleri import pasta
#: Her turda bir parça elden ele dolaşacak; onu son küçülten alıp çekilecek.
from fractions import Fraction

from bolusum.pasta import BUTUN, Zevk

zevk = {
    "Ali": Zevk([1, 1, 1, 1]),
    "Ayşe": Zevk([1, 2, 3, 4]),
    "Cem": Zevk([4, 3, 2, 1]),
    "Nur": Zevk([1, 4, 4, 1]),
}  #: @draw pasta(zevk)
kalan = list(zevk)
hak = Fraction(1, len(zevk))  #: Herkesin hakkı, bütün pastanın {hak} kadarı. Bu sayı hiç değişmez.
sol, son = BUTUN
pay = {}
while len(kalan) > 2:
    alan = kalan[0]
    sag = zevk[alan].kes(sol, hak)  #: {alan}, kendisi için {hak} eden parçayı işaretler.
    #: @draw pasta(zevk, pay, isaretler={alan: sag}, parcalar=[(sol, sag)])
    for kisi in kalan[1:]:
        deger = zevk[kisi].deger(sol, sag)
        #: @if deger <= hak: {kisi} için parça {deger} ediyor; hakkını aşmadığından dokunmaz.
        if deger > hak:
            sag = zevk[kisi].kes(sol, hak)
            #: {kisi} için parça {deger} ediyor, yani fazla. İşareti {sag} noktasına çeker.
            #: @draw pasta(zevk, pay, isaretler={kisi: sag}, parcalar=[(sol, sag)])
            alan = kisi
    pay[alan] = (sol, sag)  #: Son işareti koyan {alan}, [{sol}; {sag}] parçasını alıp çekilir.
    #: @draw pasta(zevk, pay)
    kalan.remove(alan)
    sol = sag
kesen, secen = kalan
a, b = zevk[kesen].bol((sol, son), 2)
#: Son iki kişi kes-ve-seç oynar. {kesen}, {a[1]} noktasından keser.
#: @draw pasta(zevk, pay, parcalar=[a, b])
a, b = zevk[secen].sirala([a, b])
pay[secen], pay[kesen] = a, b  #: {secen} seçer. Herkes kendi ölçüsüyle en az {hak} aldı.
#: @draw pasta(zevk, pay)
for kisi in pay:
    print(kisi, *pay[kisi])

# Beklenen çıktı:
# Cem 0 5/32
# Nur 5/32 49/128
# Ayşe 177/256 1
# Ali 49/128 177/256
