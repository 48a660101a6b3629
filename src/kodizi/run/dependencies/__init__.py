"""Inside a run: finds out what its result depends on, and stops it before it changes the course."""
