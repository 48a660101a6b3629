"""A stepwise reveal: made by a loop with `steps="on"`, or written in `/// steps`."""

from kodizi.blocks.steps.block import StepsBlock
from kodizi.blocks.steps.box import StepsBox

KINDS = [StepsBlock, StepsBox]
