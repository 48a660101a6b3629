"""Recognises graphs: dicts from nodes to their neighbours."""

from collections.abc import Iterator

from kodizi.runtime.pictures.history import History, pairs
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Graph, HeapObject, Value

use_pristine_builtins(globals())

MOST_NODES = 80
Edge = tuple[str, str]


def find_graphs(history: History, taken: set[int]) -> list[Graph]:
    dicts = [n for n in history.versions if history.last(n)["type"] != "Series" and n not in taken]
    graphs = [graph for number in dicts if (graph := _graph(number, history))]
    for graph in graphs:
        _add_companions(graph, history)
    return graphs


def _graph(number: int, history: History) -> Graph | None:
    if history.last(number)["kind"] != "dict":
        return None
    entries = list(pairs(history.fullest(number)))
    keys = [text for key, _ in entries if (text := history.text(key))]
    lists = [value for _, value in entries if isinstance(value, int)]
    if not 2 <= len(keys) == len(lists) == len(entries):
        return None
    if any(history.last(each)["kind"] == "object" for each in lists):
        return None
    # A neighbour stands alone, or first or second in a pair with its weight.
    for position in (None, 0, 1):
        edges = {
            (key, neighbour): None
            for key, each in zip(keys, lists, strict=True)
            for version in history.samples(each, most=4)
            for neighbour in _neighbours(version, position, history)
        }
        known = set(keys)
        inward = sum(target in known and target != source for source, target in edges)
        nodes = list(dict.fromkeys([*keys, *(target for _, target in edges)]))
        # The leaves of a tree need not be keys; but then every key but one is a neighbour.
        is_tree = len(known - {target for _, target in edges}) == 1
        if inward and (2 * inward >= len(edges) or is_tree) and "" not in nodes:
            if len(nodes) > MOST_NODES:
                return None
            graph: Graph = {
                "object": number,
                "nodes": nodes,
                "edges": [(nodes.index(source), nodes.index(target)) for source, target in edges],
                "directed": any(b in known and (b, a) not in edges for a, b in edges)
                or (len(nodes) > len(keys) and "more" not in history.last(number)),
                "marks": [],
                "values": [],
            }
            if position is not None:
                graph["position"] = position
            return graph
    return None


def _neighbours(described: HeapObject, position: int | None, history: History) -> Iterator[str]:
    """An item that can be no node gives an empty text."""
    for item in described["items"][:: 2 if described["kind"] == "dict" else 1]:
        node: Value | None = item
        if position is not None:
            pair = history.last(item)["items"] if isinstance(item, int) else []
            node = pair[position] if len(pair) == 2 else None
        yield "" if node is None else history.text(node) or ""


def _add_companions(graph: Graph, history: History) -> None:
    """What a search keeps about the nodes as it goes: a set of them, or a number for each."""
    nodes = set(graph["nodes"])
    own = {value for _, value in pairs(history.fullest(graph["object"]))}
    for number, versions in history.versions.items():
        if len(versions) < 2 or number in own or versions[-1]["kind"] not in ("set", "dict"):
            continue
        fullest = history.fullest(number)
        is_set = fullest["kind"] == "set"
        keys = fullest["items"][:: 1 if is_set else 2]
        if not nodes.issuperset(map(history.text, keys)):
            continue
        held = [] if is_set else fullest["items"][1::2]
        texts = [value for value in held if not isinstance(value, int)]
        if is_set or all(value in (("constant", "True"), ("constant", "False")) for value in held):
            graph["marks"].append(number)
        elif len(texts) == len(held) and all(kind in ("number", "fraction") for kind, _ in texts):
            graph["values"].append(number)
