"""What every part shares: a scratch folder, and the taking of turns."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Bench:
    folder: Path
    is_quick: bool

    def runs(self, wanted: int) -> int:
        return 1 if self.is_quick else wanted

    def in_turns(self, runs: int, *sides: Callable[[], T]) -> list[list[T]]:
        """Each side's results. They alternate, so a change in the machine's load hits them all."""
        results: list[list[T]] = [[] for _ in sides]
        order = list(zip(sides, results, strict=True))
        for _ in range(self.runs(runs)):
            for side, found in order:
                found.append(side())
            order.reverse()
        return results
