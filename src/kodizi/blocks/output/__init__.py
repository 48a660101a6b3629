"""A block of no other kind: it shows what it prints, as under markdown-exec."""
