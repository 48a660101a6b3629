"""Chooses which parts of large values are recorded: those where the program is at work."""

from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())

BLOCK = 4  # entries that are recorded together
MARGIN = 1  # neighbours on each side of a place
MOST_BLOCKS = 12  # of one object


class Focus:
    """Places by the id of their object. They hold until a step names others."""

    def __init__(self) -> None:
        self.blocks: dict[int, set[int]] = {}
        self.corners: dict[int, tuple[int, int]] = {}  # of 2-D arrays and DataFrames
        self._coming: dict[int, set[int]] = {}

    def add(self, address: int, index: int) -> None:
        starts = self._coming.get(address)
        if starts is None:
            self._coming[address] = blocks_around(index)
        elif len(starts) < MOST_BLOCKS:
            starts |= blocks_around(index)

    def begin_step(self) -> None:
        if self._coming:
            self.blocks, self._coming = self._coming, {}


def blocks_around(index: int) -> set[int]:
    return {(index - MARGIN) // BLOCK * BLOCK, (index + MARGIN) // BLOCK * BLOCK}
