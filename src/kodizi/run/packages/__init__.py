"""The third-party packages that a course lists, made ready for the browser."""
