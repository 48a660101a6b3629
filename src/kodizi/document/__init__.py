"""Reads pages and examples into plain values."""
