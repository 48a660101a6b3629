class Node:
    def __init__(self, key, up=None):
        self.key, self.up = key, up
        self.a = self.b = None


def rotate(x):
    y = x.b
    x.b = y.a
    y.a.up = x
    y.up = x.up
    x.up.b = y
    y.a = x
    x.up = y


root = Node(2)
root.a, root.b = Node(1, root), Node(4, root)
root.b.a, root.b.b = Node(3, root.b), Node(6, root.b)
root.b.b.a, root.b.b.b = Node(5, root.b.b), Node(7, root.b.b)
rotate(root.b)
