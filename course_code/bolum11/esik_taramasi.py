#: @setup from bolum11.sekiller.iz_cizimleri import roc
#: Eşiği en yüksek puandan başlayarak indirecek, her durakta FPR ile TPR'yi işaretleyeceğiz.
# puan: (ödeyen, ödemeyen)
kisiler = {
    0.9: (18, 2),
    0.7: (14, 6),
    0.5: (10, 10),
    0.3: (6, 14),
    0.1: (2, 18),
}
P = sum(p for p, _ in kisiler.values())
N = sum(n for _, n in kisiler.values())  #: Grupta {P} kişi öder, {N} kişi ödemez.
TP = FP = 0
egri = {}  #: Eşik bütün puanların üstündeyken kimse onay almaz: sol alt köşedeyiz.
#: @draw roc([])
for esik in sorted(kisiler, reverse=True):
    oder, odemez = kisiler[esik]
    TP += oder
    FP += odemez
    egri[esik] = (FP / N, TP / P)
    #: Eşik {esik} olunca {oder} ödeyen, {odemez} ödemeyen daha onay alır:
    #: FPR = {FP / N:.2f}, TPR = {TP / P:.2f}.
    #: @draw roc(egri.values())
    print(esik, *egri[esik])

# Beklenen çıktı:
# 0.9 0.04 0.36
# 0.7 0.16 0.64
# 0.5 0.36 0.84
# 0.3 0.64 0.96
# 0.1 1.0 1.0
