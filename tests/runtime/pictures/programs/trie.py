class Trie:
    def __init__(self):
        self.dallar = {}
        self.biter = False


kök = Trie()
for sözcük in ["al", "ali", "at", "su"]:
    yer = kök
    for harf in sözcük:
        if harf not in yer.dallar:
            yer.dallar[harf] = Trie()
        yer = yer.dallar[harf]
    yer.biter = True
