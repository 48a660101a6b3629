"""Reads a page, an example or a notebook once, into values that know their file and line."""
