class Vagon:
    def __init__(self, no):
        self.önceki = None
        self.no = no
        self.sonraki = None


ilk = son = Vagon(1)
for no in range(2, 6):
    son.sonraki = Vagon(no)
    son.sonraki.önceki = son
    son = son.sonraki

çıkan = ilk.sonraki.sonraki
çıkan.önceki.sonraki = çıkan.sonraki
çıkan.sonraki.önceki = çıkan.önceki
del çıkan
