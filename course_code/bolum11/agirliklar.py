#: @setup from bolum11.sekiller.iz_cizimleri import agirlikli_sayilar
#: Her hücreye, onu “grup sonucu etkilemeseydi” beklenecek büyüklüğe getiren bir ağırlık vereceğiz.
sayi = {
    "A": {"öder": 60, "ödemez": 40},
    "B": {"öder": 37, "ödemez": 63},
}  #: @draw agirlikli_sayilar(sayi, {})
boy = {g: sum(sayi[g].values()) for g in sayi}
herkes = sum(boy.values())
agirlik = {}
for sonuc in ("öder", "ödemez"):
    toplam = sum(sayi[g][sonuc] for g in sayi)
    #: Gruba bakmazsak {herkes} kişiden {toplam} kişi {sonuc}.
    for grup in sayi:
        beklenen = boy[grup] * toplam / herkes
        w = beklenen / sayi[grup][sonuc]
        agirlik[grup, sonuc] = w
        #: {grup} grubunda beklenen {boy[grup]} × {toplam}/{herkes} = {beklenen:g}, gözlenen
        #: {sayi[grup][sonuc]}. Ağırlık {w:.2f}.
        #: @draw agirlikli_sayilar(sayi, agirlik)
        print(grup, sonuc, round(w, 2))

# Beklenen çıktı:
# A öder 0.81
# B öder 1.31
# A ödemez 1.29
# B ödemez 0.82
