#: Ayşe'ye yalnızca “bu parça sence ne eder?” diye sorarak pastayı yarıladığı noktayı arayacağız.
def v_ayse(x):
    """Pastanın [0, x] parçasının Ayşe için değeri."""
    vanilya = min(x, 0.5)
    cikolata = x - vanilya
    return 0.5 * vanilya + 1.5 * cikolata


def kes_noktasi(v, hedef, adim):  #: Değeri {hedef} olan parçayı {adim} soruda arıyoruz.
    lo = 0.0
    hi = 1.0  #: Başta kesim her yerde olabilir: [{lo}; {hi}].
    soru = 0
    while soru < adim:
        soru += 1
        orta = (lo + hi) / 2
        deger = v(orta)  #: {soru}. soru: [0; {orta}] parçasının değeri {deger}.
        if deger < hedef:
            lo = orta  #: Parça küçük geldi; kesim daha sağda. Yeni aralık [{lo}; {hi}].
        else:
            hi = orta  #: Parça yeterli; kesim daha sağda olamaz. Yeni aralık [{lo}; {hi}].
    return (lo + hi) / 2
    #: Sorular bitti. Kesim [{lo}; {hi}] aralığında; ortasını alırsak hata en çok {(hi - lo) / 2}.


kesim = kes_noktasi(v_ayse, 0.5, 8)
print(round(kesim, 3))
#: Bulunan nokta yaklaşık {kesim:.3f}. Her soru aralığı yarıya indirdiği için az soru yetiyor.

# Beklenen çıktı:
# 0.666
