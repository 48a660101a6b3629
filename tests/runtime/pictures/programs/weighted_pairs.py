from collections import defaultdict

net = defaultdict(list)
for a, b, cost in [("s", "a", 4), ("s", "b", 1), ("b", "a", 2), ("a", "t", 5), ("t", "s", 9)]:
    net[a].append((b, cost))

total = 0
for here in list(net):
    for there, cost in net[here]:
        total += cost
        print(here, there, total)
