class Halka:
    __slots__ = ("ardıl", "kişi")

    def __init__(self, kişi):
        self.kişi = kişi
        self.ardıl = None


class Kuyruk:
    def __init__(self):
        self.baş = self.son = None

    def gir(self, kişi):
        yeni = Halka(kişi)
        if self.son:
            self.son.ardıl = yeni
        else:
            self.baş = yeni
        self.son = yeni

    def çık(self):
        ilk = self.baş
        self.baş = ilk.ardıl
        return ilk.kişi


sıra = Kuyruk()
for ad in ["Ali", "Işıl", "Çağla", "Ömer"]:
    sıra.gir(ad)
print(sıra.çık())
