class Cell:
    def __init__(self, name, link=None):
        self.name, self.link = name, link


last = Cell("f")
start = Cell("a", Cell("b", Cell("c", Cell("d", Cell("e", last)))))
last.link = start.link.link

slow, fast = start.link, start.link.link
while slow is not fast:
    slow = slow.link
    fast = fast.link.link
print(slow.name)
