"""`edit="on"`: a listing that students can change and run, without a stepper."""

from kodizi.blocks.cell.block import CellBlock

KINDS = [CellBlock]
