import numpy as np

ısı = np.zeros((4, 5))
ısı[0] = 100
for i in range(1, 3):
    for j in range(1, 4):
        ısı[i, j] = (ısı[i - 1, j] + ısı[i, j - 1]) / 3
ortalama = ısı.mean(axis=0)
