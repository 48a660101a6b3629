"""Decides which values of a recorded run are drawn as pictures. The browser only draws them."""
