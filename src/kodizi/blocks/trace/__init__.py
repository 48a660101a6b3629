"""`trace="on"`: the stepper."""

from kodizi.blocks.trace.block import TraceBlock

KINDS = [TraceBlock]
