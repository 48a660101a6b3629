def böl(dizi, alt, üst):
    pivot = dizi[üst]
    i = alt - 1
    for j in range(alt, üst):
        if dizi[j] <= pivot:
            i += 1
            dizi[i], dizi[j] = dizi[j], dizi[i]
    dizi[i + 1], dizi[üst] = dizi[üst], dizi[i + 1]
    return i + 1


def sırala(dizi, alt, üst):
    if alt < üst:
        p = böl(dizi, alt, üst)
        sırala(dizi, alt, p - 1)
        sırala(dizi, p + 1, üst)


sayılar = [38, 27, 43, 3, 9, 82, 10]
sırala(sayılar, 0, len(sayılar) - 1)
