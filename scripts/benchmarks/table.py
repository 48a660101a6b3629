"""One measurement as a line of a Markdown table."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

HEADING = (
    "| Measurement | kodizi | Peer | Ratio | Target | Met | Runs |\n|---|--:|--:|--:|--:|---|--:|"
)
DECIMALS = {"s": 2, "ms": 1, "MB": 2, "KB": 0, "files": 0}


@dataclass(frozen=True)
class Row:
    name: str
    ours: Sequence[float]
    peer: Sequence[float] = ()
    unit: str = "s"
    ratio_at_most: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        ours = median(self.ours)
        peer = ratio = target = ""
        is_met = None
        if self.peer:
            times = ours / median(self.peer)
            peer, ratio = self._amount(median(self.peer)), f"{times:.2f}×"
            if self.ratio_at_most is not None:
                target, is_met = f"≤ {self.ratio_at_most:g}×", times <= self.ratio_at_most
        if self.at_most is not None:
            target, is_met = f"≤ {self.at_most:g} {self.unit}", ours <= self.at_most
        verdict = {True: "yes", False: "**no**", None: ""}[is_met]
        cells = [self.name, self._amount(ours), peer, ratio, target, verdict, str(len(self.ours))]
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        return f"{value:,.{DECIMALS[self.unit]}f} {self.unit}"
