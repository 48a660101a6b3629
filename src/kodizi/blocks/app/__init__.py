"""`app="on"`: a game or a lab."""

from kodizi.blocks.app.block import AppBlock

KINDS = [AppBlock]
