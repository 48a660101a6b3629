needs = {0: {1, 2}, 1: {3}, 2: {3, 4}, 3: {5}, 4: {5}, 5: set()}
seen = set()


def visit(u):
    seen.add(u)
    for v in needs[u]:
        if v not in seen:
            visit(v)


count = 3
visit(0)
