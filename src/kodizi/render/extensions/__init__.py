"""Markdown syntax that runs no code. Each module defines `extend(md, page)`."""
