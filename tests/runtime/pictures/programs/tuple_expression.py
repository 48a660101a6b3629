def hesapla(ifade):
    if isinstance(ifade, int):
        return ifade
    işlem, sol, sağ = ifade
    if işlem == "+":
        return hesapla(sol) + hesapla(sağ)
    return hesapla(sol) * hesapla(sağ)


print(hesapla(("*", ("+", 1, 2), ("+", 3, ("*", 4, 5)))))
