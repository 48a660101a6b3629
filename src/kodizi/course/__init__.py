"""A course as a whole: its settings, its files, and what can be wrong with them."""
