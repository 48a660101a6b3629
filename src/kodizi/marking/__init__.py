"""`kodizi grade`: finds hand-ins, marks them, and writes the marks and the feedback."""
