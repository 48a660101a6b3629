#: @setup from bolum11.sekiller.iz_cizimleri import matris, oranlar
#: İki grubun karışıklık matrisinden dörder oran hesaplayıp yan yana koyacağız.
def olcutler(TP, FP, FN, TN):  #: Grubun matrisi geldi: TP = {TP}, FP = {FP}, FN = {FN}, TN = {TN}.
    #: @draw matris(TP, FP, FN, TN)
    herkes = TP + FP + FN + TN  #: Dört hücrenin toplamı grubun tamamıdır: {herkes} kişi.
    onaylanan = TP + FP  #: Model {onaylanan} kişiye kredi veriyor.
    #: @draw matris(TP, FP, FN, TN, "TP FP")
    secim = onaylanan / herkes
    #: Seçim oranı {onaylanan}/{herkes} = {secim:.2f}. Demografik eşitlik bu orana bakar.
    tpr = TP / (TP + FN)  #: Borcunu ödeyecek {TP + FN} kişiden onay alan {TP}: TPR = {tpr:.2f}.
    #: @draw matris(TP, FP, FN, TN, "TP FN")
    fpr = FP / (FP + TN)  #: Ödemeyecek {FP + TN} kişiden onay alan {FP}: FPR = {fpr:.3f}.
    #: @draw matris(TP, FP, FN, TN, "FP TN")
    ppv = TP / onaylanan  #: Onay alan {onaylanan} kişiden borcunu ödeyen {TP}: PPV = {ppv:.2f}.
    #: @draw matris(TP, FP, FN, TN, "TP FP")
    return secim, tpr, fpr, ppv


a_grubu = olcutler(40, 10, 10, 40)  #: A grubunun oranları tek bir demette: {a_grubu:.2f}.
b_grubu = olcutler(16, 4, 16, 64)  #: Aynı fonksiyon B grubu için {b_grubu:.2f} verdi.

adlar = ("seçim", "TPR", "FPR", "PPV")  #: @draw oranlar(adlar, A=a_grubu, B=b_grubu)
for ad, a, b in zip(adlar, a_grubu, b_grubu, strict=True):
    print(ad, round(a, 3), round(b, 3))
    #: @if a == b: İki grupta da {ad.replace("seçim", "seçim oranı")} = {a:.2f}:
    #: @else: {ad.replace("seçim", "Seçim oranı")} A'da {a:.3f}, B'de {b:.3f}:
    #: @visit 1: demografik eşitlik {"sağlanıyor" if a == b else "sağlanmıyor"}.
    #: @visit 2: fırsat eşitliği {"sağlanıyor" if a == b else "sağlanmıyor"}.
    #: @visit 3: TPR ile birlikte bakınca eşitlenmiş olasılıklar
    #: {"sağlanıyor" if a_grubu[1:3] == b_grubu[1:3] else "sağlanmıyor"}.
    #: @visit 4: tahmin eşitliği {"sağlanıyor" if a == b else "sağlanmıyor"}.

# Beklenen çıktı:
# seçim 0.5 0.2
# TPR 0.8 0.5
# FPR 0.2 0.059
# PPV 0.8 0.8
