"""Static course sites with executable examples."""
