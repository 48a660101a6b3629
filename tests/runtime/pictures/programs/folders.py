def folder(name, *inside):
    return {"name": name, "inside": list(inside)}


def count(item):
    total = 1
    for child in item["inside"]:
        total += count(child)
    return total


home = folder("home", folder("docs", folder("cv"), folder("tax")), folder("music"), folder("src"))
print(count(home))
