"""Runs jobs in other processes, within limits, and caches their results."""
