"""MkDocs with Material."""
