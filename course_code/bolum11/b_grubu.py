#: @setup from bolum11.sekiller.iz_cizimleri import matris
#: B grubunda düşük puanlıların bir bölümünü kurayla onaylarsak A'nın TPR'sine yetişir miyiz?
ODEYEN, ODEMEYEN = 32, 68  #: B grubunda {ODEYEN} kişi borcunu öder, {ODEMEYEN} kişi ödemez.
A_TPR = 0.8  #: Hedef, A grubunun doğru pozitif oranı: {A_TPR}.


def b_grubu(q):
    #: @if q == 0: q = 0: kura yok, yalnızca yüksek puanlılar onay alıyor.
    #: @else: q = {q}: düşük puanlı her başvuru {q:.0%} olasılıkla onay alıyor.
    #: @draw matris(16, 4, ODEYEN - 16, ODEMEYEN - 4)
    TP = 16 + q * (ODEYEN - 16)
    #: Ödeyenlerden 16 kişi puanıyla, ortalama {TP - 16:.1f} kişi de kurayla onay alır.
    #: @draw matris(TP, 4, ODEYEN - TP, ODEMEYEN - 4, "TP")
    FP = 4 + q * (ODEMEYEN - 4)
    #: @if q == 0: Ödemeyecek olanlardan yalnızca {FP} kişi onay alır.
    #: @else: Kura ödeyeni ödemeyenden ayıramaz: yanlış onay sayısı {FP:.1f} oldu.
    #: @draw matris(TP, FP, ODEYEN - TP, ODEMEYEN - FP, "FP")
    TN = ODEMEYEN - FP
    dogruluk = (TP + TN) / (ODEYEN + ODEMEYEN)  #: Kararların doğru çıkma oranı {dogruluk:.1%}.
    return TP / ODEYEN, FP / ODEMEYEN, round(dogruluk, 3)


for q in (0, 0.2, 0.4, 0.6):
    tpr, fpr, dogruluk = b_grubu(q)
    fpr = round(fpr, 2)
    print(q, round(tpr, 2), fpr, dogruluk)
    #: @if abs(tpr - A_TPR) < 1e-9: TPR = {tpr:.2f}: fırsat eşitliği sağlandı. Bedeline bakın:
    #: FPR = {fpr:.2f}, doğruluk {dogruluk:.1%}.
    #: @else: TPR = {tpr:.2f}, hedeften {abs(A_TPR - tpr):.2f} uzakta. FPR = {fpr:.2f}.

# Beklenen çıktı:
# 0 0.5 0.06 0.8
# 0.2 0.6 0.25 0.704
# 0.4 0.7 0.44 0.608
# 0.6 0.8 0.62 0.512
