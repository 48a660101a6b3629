"""Runs and traces programs. Standard library only: the build and the browser share these files."""
