"""The kodizi command."""
