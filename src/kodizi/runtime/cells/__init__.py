"""What a cell has beyond a program: the value of its last line, `display` and figures."""
