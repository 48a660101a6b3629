"""Keeps a run apart from the course and the machine: its process, its children, its files."""
