"""Turns blocks and their results into HTML."""
