"""Keeps the state of an app as plain data."""
