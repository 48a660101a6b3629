"""Recognises chains and trees: records that point to records like themselves.

A record is an instance, a dict with words for keys, or a short list or tuple. The whole run is
judged at once, so the first node of a tree is drawn as one before it has a child.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator

from kodizi.runtime.pictures.history import NONE, History, pairs, values
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Family, HeapObject, Value

use_pristine_builtins(globals())

MOST_FIELDS = 10
MOST_LABELS = 3
MOMENTS = 16
Field = tuple[str, str]  # a sort of record, and the name of one of its fields
Edges = set[tuple[int, int]]
TimedEdges = set[tuple[int, int, int]]  # a step, and an edge at that step


def _fields(described: HeapObject) -> Iterator[tuple[str, Value]]:
    if described["kind"] in ("list", "tuple"):
        return ((str(position), item) for position, item in enumerate(described["items"]))
    return ((key[1], item) for key, item in pairs(described) if not isinstance(key, int))


def _sort_of(number: int, history: History) -> str | None:
    """Records of one sort have the same fields."""
    described = history.last(number)
    kind, items = described["kind"], described["items"]
    if kind == "object":
        is_instance = described["type"].isidentifier()  # and no class or closure
        return described["type"] if is_instance else None
    if kind == "dict" and 2 <= len(items) // 2 <= MOST_FIELDS:
        keys = [key[1] for key in items[::2] if not isinstance(key, int) and key[0] == "string"]
        return " ".join(sorted(keys)) if len(keys) == len(items) // 2 else None
    if kind in ("list", "tuple") and 2 <= len(items) <= 4 and "table" not in described:
        is_fixed = len(history.versions[number][0]["items"]) == len(items)
        return f"{kind} {len(items)}" if is_fixed else None
    return None


class Records:
    def __init__(self, history: History) -> None:
        self.history = history
        self.sorts = {n: sort for n in history.versions if (sort := _sort_of(n, history))}
        self.members: defaultdict[str, list[int]] = defaultdict(list)
        self.names: defaultdict[str, dict[str, None]] = defaultdict(dict)
        # What each field ever held: other objects with their holders, and atoms.
        self.held: defaultdict[Field, Edges] = defaultdict(set)
        self.atoms: defaultdict[Field, set[Value]] = defaultdict(set)
        for number, sort in self.sorts.items():
            self.members[sort].append(number)
            for version in history.samples(number):
                for name, value in _fields(version):
                    self.names[sort][name] = None
                    if isinstance(value, int):
                        self.held[sort, name].add((number, value))
                    else:
                        self.atoms[sort, name].add(value)
        self._listed: dict[Field, Edges] = {}

    def listed(self, field: Field) -> Edges:
        """From each record to what is in the list, set or dict that this field holds."""
        if field not in self._listed:
            self._listed[field] = {
                (holder, item)
                for holder, container in self.held[field]
                if self.history.last(container)["kind"] != "object"
                for version in self.history.samples(container, most=4)
                for item in values(version)
                if isinstance(item, int)
            }
        return self._listed[field]

    def links(self, field: Field, sorts: set[str]) -> tuple[Edges, bool] | None:
        """The edges of a field that leads to these sorts, and whether it lists several."""
        for is_list in (False, True):
            edges = self.listed(field) if is_list else self.held[field]
            if any(self.sorts.get(target) in sorts for _, target in edges):
                return edges, is_list
        return None

    def kin(self, sort: str) -> set[str]:
        """The sorts that make one structure with this one, such as an expression's classes."""
        kin = {sort}
        if not sort.isidentifier():
            return kin
        for _ in self.members:
            fields = [(each, name) for each in kin for name in self.names[each]]
            linking = {field[1] for field in fields if self.links(field, kin)}
            # A class whose field leads to another class with that field is recursive too.
            found = {
                other
                for field in fields
                for _, target in (self.links(field, kin) or (self.held[field],))[0]
                if (other := self.sorts.get(target, "")).isidentifier()
                and (field[1] in linking or field[1] in self.names[other])
            }
            if found <= kin:
                break
            kin |= found
        return kin


def find_families(history: History, tree: ast.Module) -> list[Family]:
    records = Records(history)
    groups: list[set[str]] = []
    for sort in list(records.members):
        kin = records.kin(sort)
        kin = kin.union(*(group for group in groups if group & kin))
        groups = [group for group in groups if not group & kin] + [kin]
    mentions = _mentions(tree)
    families = (_family(records, sorted(group), mentions) for group in groups)
    return [family for family in families if family]


def _mentions(tree: ast.Module) -> Counter[str]:
    """How often the program reads each field."""
    counts: Counter[str] = Counter()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            counts[node.attr] += 1
        elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
            counts[repr(node.slice.value)] += 1
    return counts


def _family(records: Records, sorts: list[str], mentions: Counter[str]) -> Family | None:
    names = list({name: None for sort in sorts for name in records.names[sort]})
    edges: dict[str, Edges] = {}
    lists: list[str] = []
    for sort in sorts:
        for name in records.names[sort]:
            if found := records.links((sort, name), set(sorts)):
                edges.setdefault(name, set()).update(found[0])
                lists += [name] * (found[1] and name not in lists)
    if not edges:
        return None
    atoms = {name: set().union(*(records.atoms[sort, name] for sort in sorts)) for name in names}
    members = sorted(number for sort in sorts for number in records.members[sort])
    if sorts[0].startswith(("list ", "tuple ")):
        members = _true_nodes(records.history, members, edges, lists)
        if not members:
            return None

    back = _back_link(_at_moments(records.history, members, edges, lists), lists, mentions)
    empty = [
        name
        for name in names
        if atoms[name] == {NONE}
        and (mentions[name] or not sorts[0].isidentifier())
        and not any(records.held[sort, name] for sort in sorts)
    ]
    # A search tree that was given sorted keys never fills one of its links.
    spare = empty[:1] if len(edges) - bool(back) == 1 and not lists else []
    links = [name for name in names if (name in edges or name in spare) and name != back]
    plain = [name for name in names if name not in edges and name not in empty]
    family: Family = {
        "picture": "chain" if len(links) == 1 and not lists else "tree",
        "nodes": members,
        "links": links,
        "lists": [name for name in lists if name != back],
        "labels": sorted(plain, key=lambda name: not atoms[name])[:MOST_LABELS],
    }
    if back:
        family["back"] = back
    return family


def _true_nodes(
    history: History, members: list[int], edges: dict[str, Edges], lists: list[str]
) -> list[int]:
    """Short lists are everywhere: a node has a value, and nodes or leaves in its links."""

    def is_node(number: int) -> bool:
        fields = dict(_fields(history.last(number)))
        has_value = any(not isinstance(v, int) for name, v in fields.items() if name not in edges)
        return has_value and all(
            fields[name] == NONE or len(edges) > 1  # a leaf, as in ("+", 1, 2)
            if not isinstance(link := fields[name], int)
            else name in lists or link in alike or not history.last(link)["items"]
            for name in edges
        )

    alike = set(members)
    nodes = set(filter(is_node, members))
    joined = [edge for found in edges.values() for edge in found if nodes.issuperset(edge)]
    return sorted(nodes) if joined else []


def _at_moments(
    history: History, members: list[int], edges: dict[str, Edges], lists: list[str]
) -> dict[str, TimedEdges]:
    """Each field's edges at a few steps spread over the structure's life."""
    found: dict[str, TimedEdges] = {name: set() for name in edges}
    if len(edges) < 2:
        return found
    first = min(history.steps[number][0] for number in members)
    last = max(history.died.get(number, history.length) for number in members) - 1
    for step in range(last, first - 1, -((last - first) // MOMENTS + 1)):
        for number in members:
            described = history.at(number, step)
            for name, value in _fields(described) if described else ():
                if name in found and isinstance(value, int):
                    children = history.at(value, step) if name in lists else None
                    targets = values(children) if children else [value] * (name not in lists)
                    found[name].update((step, number, to) for to in targets if isinstance(to, int))
    return found


def _back_link(
    edges: dict[str, TimedEdges], lists: list[str], mentions: Counter[str]
) -> str | None:
    """The field that only undoes the others, as a link to the parent or to the node before.

    It does so all the time. Rotations turn edges round too, but one after the other.
    """

    def undoes_the_rest(name: str) -> bool:
        others = [found for other, found in edges.items() if other != name and found]
        turned = {(step, target, source) for step, source, target in edges[name]}
        return bool(others) and all(2 * len(found & turned) > len(found) for found in others)

    def goes_forward(name: str) -> tuple[int, int]:
        return mentions[name], sum(source < target for _, source, target in edges[name])

    candidates = [name for name in edges if name not in lists and undoes_the_rest(name)]
    return min(candidates, key=goes_forward, default=None)
