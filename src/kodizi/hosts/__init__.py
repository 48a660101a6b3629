"""Connects kodizi to Python-Markdown, MkDocs and Zensical."""
