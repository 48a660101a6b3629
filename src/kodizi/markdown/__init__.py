"""The Python-Markdown extension: all of kodizi that both hosts run as they convert a page."""
