"""Prepares, deals and grades exercises."""
