def taşı(n, kaynak, hedef, ara):
    if n > 0:
        taşı(n - 1, kaynak, ara, hedef)
        print(kaynak, "→", hedef)
        taşı(n - 1, ara, hedef, kaynak)


taşı(4, "A", "C", "B")
