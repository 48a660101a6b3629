"""What course code imports to draw pages. Standard library only, so it runs in the browser too."""

from kodizi.runtime.formatting import format_value

__all__ = ["format_value"]
