tutulan = 68
alt, ust = 1, 100  #: Başta {ust - alt + 1} aday var.

while alt <= ust:
    tahmin = (alt + ust) // 2  #: {alt} ile {ust} arasının ortası {tahmin}.
    print("Tahmin:", tahmin)
    if tahmin < tutulan:
        alt = tahmin + 1  #: “Daha büyük.” Geriye {ust - alt + 1} aday kaldı.
    elif tahmin > tutulan:
        ust = tahmin - 1  #: “Daha küçük.” Geriye {ust - alt + 1} aday kaldı.
    else:
        print("Bildin!")  #: Tutulan sayı {tahmin}.
        break

# Beklenen çıktı:
# Tahmin: 50
# Tahmin: 75
# Tahmin: 62
# Tahmin: 68
# Bildin!
