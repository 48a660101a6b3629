class Ring:
    def __init__(self, size):
        self.slots = [None] * size
        self.front = self.rear = 0

    def put(self, item):
        self.slots[self.rear] = item
        self.rear = (self.rear + 1) % len(self.slots)

    def take(self):
        item = self.slots[self.front]
        self.front = (self.front + 1) % len(self.slots)
        return item


ring = Ring(5)
for word in ["to", "be", "or", "not"]:
    ring.put(word)
print(ring.take(), ring.take())
