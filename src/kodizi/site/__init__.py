"""What belongs to a whole course: its pages in order, their runs, and what is published."""
