#: Devriye, kaydı çok olan bölgeye gidiyor; kayıt da yalnızca devriyenin gittiği yerde tutuluyor.
kayit = [6, 5]  #: Eski kayıtlar: bölge 0'da {kayit[0]}, bölge 1'de {kayit[1]} olay.
gercek = [3, 3]
#: @if gercek[0] == gercek[1]: Oysa iki bölgede de her gün {gercek[0]} olay yaşanıyor.
#: @else: Gerçekte her gün bölge 0'da {gercek[0]}, bölge 1'de {gercek[1]} olay yaşanıyor.

for gun in (1, 2, 3, 4):
    # Kayıtlar eşitse ilk bölge seçilir.
    bolge = kayit.index(max(kayit))  #: {gun}. gün devriye, kaydı en kabarık yerde: bölge {bolge}.
    kayit[bolge] += gercek[bolge]
    #: Oradaki {gercek[bolge]} olay kayda geçti. Başka yerdeki {sum(gercek) - gercek[bolge]} olayı
    #: gören olmadı.
    ilk_bolgenin_payi = kayit[0] / sum(kayit)
    print(gun, bolge, kayit, round(ilk_bolgenin_payi, 2))
    #: Kayıtlarda bölge 0'ın payı {ilk_bolgenin_payi:.0%}; gerçek olaylardaki payı
    #: {gercek[0] / sum(gercek):.0%}.
    #: @visit 4: Model kendi topladığı veriye baktıkça haklı çıkmış görünüyor.

# Beklenen çıktı:
# 1 0 [9, 5] 0.64
# 2 0 [12, 5] 0.71
# 3 0 [15, 5] 0.75
# 4 0 [18, 5] 0.78
