class Node:
    def __init__(self, key):
        self.key, self.low, self.high, self.height = key, None, None, 1


def height(node):
    return node.height if node else 0


def measure(node):
    node.height = 1 + max(height(node.low), height(node.high))
    return node


def insert(node, key):
    if node is None:
        return Node(key)
    node.high = insert(node.high, key)
    if height(node.high) - height(node.low) < 2:
        return measure(node)
    top = node.high
    node.high = top.low
    top.low = measure(node)
    return measure(top)


root = None
for key in range(1, 6):
    root = insert(root, key)
