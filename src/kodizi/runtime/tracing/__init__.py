"""Records a run as steps, with its notes."""
