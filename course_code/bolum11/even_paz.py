#: @setup from bolum11.sekiller.iz_cizimleri import pasta
#: Grup da pasta da ikiye ayrılacak; sonra her yarı, aynı işi kendi içinde yapacak.
from bolusum.pasta import BUTUN, Aralik, Zevk

zevk = {
    "Ali": Zevk([1, 1, 1, 1]),
    "Ayşe": Zevk([1, 2, 3, 4]),
    "Cem": Zevk([4, 3, 2, 1]),
    "Nur": Zevk([3, 1, 1, 5]),
}  #: @draw pasta(zevk)
pay: dict[str, Aralik] = {}


def dagit(grup: list[str], parca: Aralik) -> None:
    n, k = len(grup), len(grup) // 2
    if n == 1:
        pay[grup[0]] = parca  #: {grup[0]} tek başına kaldı: [{parca[0]}; {parca[1]}] onundur.
        #: @draw pasta(zevk, pay)
        return
    sol, sag = parca
    isaret = {}
    for kisi in grup:
        hedef = zevk[kisi].deger(sol, sag) * k / n
        isaret[kisi] = zevk[kisi].kes(sol, hedef)
        #: {kisi}, [{sol}; {sag}] parçasının kendince {k}/{n} kadarını işaretler: {isaret[kisi]}.
        #: @draw pasta(zevk, pay, isaretler=isaret, parcalar=[parca])
    sira = sorted(grup, key=lambda a: (isaret[a], a))
    kesim = isaret[sira[k - 1]]
    #: Soldan {k}. işaretten kesilir. Sola {", ".join(sira[:k])}; sağa {", ".join(sira[k:])} gider.
    #: @draw pasta(zevk, pay, isaretler=isaret, parcalar=[(sol, kesim), (kesim, sag)])
    dagit(sira[:k], (sol, kesim))
    dagit(sira[k:], (kesim, sag))


dagit(list(zevk), BUTUN)  #: Herkes kendi ölçüsüyle en az 1/{len(zevk)} aldı.
for kisi in pay:
    print(kisi, *pay[kisi])

# Beklenen çıktı:
# Cem 0 7/32
# Ali 7/32 1/2
# Ayşe 1/2 25/32
# Nur 25/32 1
