table = [[0] * 120 for _ in range(80)]
for i in range(70, 72):
    for j in range(100, 104):
        table[i][j] = table[i - 1][j] + table[i][j - 1] + 1
