head = None
for value in [9, 7, 3, 1]:
    head = {"value": value, "rest": head}

node = head
while node["rest"] and node["rest"]["value"] < 5:
    node = node["rest"]
new = {"value": 5, "rest": None}
new["rest"] = node["rest"]
node["rest"] = new
