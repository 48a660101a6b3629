"""Checks examples outside a site build, for pytest and the command line."""
