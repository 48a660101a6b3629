kareler = [n * n for n in range(1000)]
aranan = 603729
alt, üst = 0, 999
while alt < üst:
    orta = alt + (üst - alt) // 2
    if kareler[orta] < aranan:
        alt = orta + 1
    else:
        üst = orta
kareler[alt] = -1
