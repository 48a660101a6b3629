"""Gives each object of a recorded run its picture, if it fits one."""

import ast
from itertools import accumulate
from typing import NamedTuple

from kodizi.runtime.pictures.graphs import find_graphs
from kodizi.runtime.pictures.history import History, values
from kodizi.runtime.pictures.nodes import find_families
from kodizi.runtime.pictures.recursion import find_recursion
from kodizi.runtime.pictures.sequences import is_cells, is_grid
from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Index, Pictures, Step

use_pristine_builtins(globals())

LONGEST_ROW = 14  # cells, on a phone
MOST_ROWS, MOST_FIGURES = 4, 2  # at one step


class Uses(NamedTuple):
    """What the program was seen to index."""

    objects: set[int]
    others: set[int | str]  # that it read in another way
    twice: set[int]  # as in maze[row][column]
    strings: dict[str, dict[str, int]]  # by function, their variables and greatest lengths


def plan_pictures(
    steps: list[Step], tree: ast.Module, indexes: dict[str, list[Index]], uses: Uses
) -> Pictures | None:
    """Also takes from the steps the reads that no picture shows."""
    history = History(steps)
    if steps[-1]["event"] == "end":
        _carry_over(steps, history, uses)
    families = find_families(history, tree)
    nodes = {number for family in families for number in family["nodes"]}
    parts = _held_by(nodes, history)
    graphs = find_graphs(history, nodes | parts)
    wholes = {graph["object"] for graph in graphs}
    parts |= _held_by(_held_by(wholes, history), history) | _held_by(wholes, history)
    free = [n for n in history.versions if n not in nodes and n not in parts]
    grids = [number for number in free if is_grid(number, history, nodes, uses.twice)]
    rows = _held_by(set(grids), history) | set(grids)
    cells = [n for n in free if n not in rows and is_cells(n, history, nodes, uses.objects)]
    strings = {scope: list(names) for scope, names in uses.strings.items()}
    calls = find_recursion(history.framing)

    shown = nodes | parts | wholes | rows | set(cells)
    for step in () if shown >= uses.objects | uses.others else steps:
        if "read" in step:
            step["read"] = [r for r in step["read"] if isinstance(r[0], str) or r[0] in shown]
            if not step["read"]:
                del step["read"]

    kinds = [family["picture"] for family in families]
    row_count = _most_at_once(cells, history) + max(map(len, strings.values()), default=0)
    lengths = [len(history.fullest(number)["items"]) for number in cells]
    lengths += [length for names in uses.strings.values() for length in names.values()]
    row_count += row_count == 1 and max(lengths) > LONGEST_ROW  # which may then wrap
    figure_count = _most_at_once([*grids, *wholes], history) + kinds.count("tree")
    figure_count += history.has_drawing
    if not (row_count or figure_count or families or calls):
        return None
    return {
        "cells": cells,
        "strings": strings,
        "grids": grids,
        "families": families,
        "graphs": graphs,
        "calls": calls,
        "indexes": indexes,
        "rows": min(row_count + 2 * kinds.count("chain"), MOST_ROWS),
        "figures": min(figure_count, MOST_FIGURES),
    }


def _carry_over(steps: list[Step], history: History, uses: Uses) -> None:
    """The state after a recording's end has new numbers. What a name holds there was in use."""
    now = [(name, to) for _, name, to in steps[-1].get("variables", ()) if isinstance(to, int)]
    setting = [step["variables"] for step in steps[:-1] if "variables" in step] if now else []
    held = {name: to for changes in setting for _, name, to in changes}
    for name, value in now:
        if isinstance(old := held.get(name), int):
            if old in uses.objects or len(history.versions.get(old, ())) > 1:
                uses.objects.add(value)
            if old in uses.twice:
                uses.twice.add(value)


def _held_by(holders: set[int], history: History) -> set[int]:
    return {
        value
        for holder in holders
        for version in history.samples(holder)
        for value in values(version)
        if isinstance(value, int)
    }.union(*(history.held_far[holder] for holder in holders))


def _most_at_once(numbers: list[int], history: History) -> int:
    changes = [(history.steps[number][0], 1) for number in numbers]
    changes += [(history.died[number], -1) for number in numbers if number in history.died]
    return max(accumulate(change for _, change in sorted(changes)), default=0)
