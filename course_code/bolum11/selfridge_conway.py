#: @setup from bolum11.sekiller.iz_cizimleri import pasta
#: Önce üç büyük parça, sonra kırpıntı paylaşılacak.
from bolusum.pasta import BUTUN, Zevk

zevk = {
    "Ali": Zevk([1, 1, 1, 1]),
    "Ayşe": Zevk([1, 2, 3, 4]),
    "Cem": Zevk([4, 3, 2, 1]),
}  #: @draw pasta(zevk)
bolen, kirpan, secen = zevk
masa = zevk[bolen].bol(BUTUN, 3)  #: {bolen}, pastayı kendince üç eşit parçaya böler.
#: @draw pasta(zevk, parcalar=masa)
v = zevk[kirpan]
(sol, sag), ikinci, _ = v.sirala(masa)
#: {kirpan} için en iyi iki parça {v.deger(sol, sag)} ve {v.deger(*ikinci)} ediyor.
#: @if v.deger(sol, sag) == v.deger(*ikinci): Eşit oldukları için kırpmaz.
kirpik = None
if v.deger(sol, sag) > v.deger(*ikinci):
    nokta = v.kes(sol, v.deger(*ikinci))
    kirpik = (sol, nokta)
    #: {kirpan}, büyüğünü kırpıp ikinciye eşitler. Kırpıntı, [{nokta}; {sag}], kenarda bekler.
    #: @draw pasta(zevk, parcalar=[*masa, kirpik])
    masa[masa.index((sol, sag))] = kirpik
pay, ek = {}, {}
for kisi in (secen, kirpan, bolen):
    parca = zevk[kisi].sirala(masa)[0]
    if kisi == kirpan and kirpik in masa:
        parca = kirpik  #: Kırpılmış parça hâlâ masada; {kisi} onu almak zorunda.
    pay[kisi] = parca  #: {kisi}, [{parca[0]}; {parca[1]}] parçasını alır.
    #: @draw pasta(zevk, pay, parcalar=masa)
    masa.remove(parca)
if kirpik:
    alan, oteki = secen, kirpan
    if pay[kirpan] == kirpik:
        alan, oteki = kirpan, secen
    masa = zevk[oteki].bol((nokta, sag), 3)
    #: Kırpılmış parçayı {alan} aldı; öyleyse kırpıntıyı {oteki} üçe böler.
    #: @draw pasta(zevk, pay, parcalar=masa)
    for kisi in (alan, bolen, oteki):
        ek[kisi] = zevk[kisi].sirala(masa)[0]
        #: {kisi}, kırpıntıdan [{ek[kisi][0]}; {ek[kisi][1]}] parçasını alır.
        #: @draw pasta(zevk, pay, ek, parcalar=masa)
        masa.remove(ek[kisi])
for kisi in zevk:
    print(kisi, *pay[kisi], *ek.get(kisi, ()))

# Beklenen çıktı:
# Ali 1/3 2/3 67/72 139/144
# Ayşe 2/3 43/48 43/48 67/72
# Cem 0 1/3 139/144 1
