"""An axis of a figure: its range, and the ticks that label it."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, SupportsFloat

from kodizi.runtime.formatting import format_value

MOST_INTERVALS = 6


class Axis(NamedTuple):
    low: SupportsFloat = 0
    high: SupportsFloat = 1
    label: str = ""
    # Values, or values with their texts. None picks round ones; () hides the axis.
    ticks: Sequence[SupportsFloat] | Mapping[Any, str] | None = None
    spec: str = ""
    grid: bool = True

    def share(self, value: SupportsFloat) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        if value is None or not math.isfinite(value):
            raise ValueError(f"{value} cannot be drawn. Leave undefined values out of the figure.")
        return (float(value) - float(self.low)) / (float(self.high) - float(self.low))

    def labelled_ticks(self) -> list[tuple[SupportsFloat, str]]:
        """
        >>> Axis(0, 1).labelled_ticks()[:2]
        [(0.0, '0'), (0.2, '0,2')]
        """
        if not (math.isfinite(self.low) and math.isfinite(self.high)) or self.low == self.high:
            raise ValueError(f"an axis cannot run from {self.low} to {self.high}. Give it a range.")
        if isinstance(self.ticks, Mapping):
            return list(self.ticks.items())
        if self.ticks is not None:
            return [(value, format_value(value, self.spec)) for value in self.ticks]
        spec = self.spec.replace("d", ".14g")  # round values are floats
        return [(value, format_value(value, spec)) for value in self._round_values()]

    def _round_values(self) -> list[float]:
        low, high = sorted([float(self.low), float(self.high)])
        least = (high - low) / MOST_INTERVALS
        power = 10.0 ** math.floor(math.log10(least))
        gap = next(size * power for size in (1, 2, 5, 10) if size * power >= least * (1 - 1e-9))
        first, last = math.ceil(low / gap - 1e-9), math.floor(high / gap + 1e-9)
        return [index * gap for index in range(first, last + 1)]
