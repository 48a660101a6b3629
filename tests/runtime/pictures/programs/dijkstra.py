import heapq

yollar = {
    "İzmir": {"Bursa": 3, "Konya": 6},
    "Bursa": {"İzmir": 3, "Ankara": 4, "Konya": 2},
    "Konya": {"İzmir": 6, "Bursa": 2, "Ankara": 1},
    "Ankara": {"Bursa": 4, "Konya": 1},
}
uzaklık = dict.fromkeys(yollar, float("inf"))
uzaklık["İzmir"] = 0
yığın = [(0, "İzmir")]
while yığın:
    yol, şehir = heapq.heappop(yığın)
    for komşu, km in yollar[şehir].items():
        if yol + km < uzaklık[komşu]:
            uzaklık[komşu] = yol + km
            heapq.heappush(yığın, (yol + km, komşu))
