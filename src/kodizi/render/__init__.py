"""HTML that several kinds of block share."""
