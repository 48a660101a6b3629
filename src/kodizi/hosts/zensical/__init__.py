"""Zensical, which runs Markdown extensions but no plugins."""
