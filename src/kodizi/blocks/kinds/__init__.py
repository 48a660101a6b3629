"""One module for each option that picks a kind, such as trace="on". Each defines BLOCK."""
