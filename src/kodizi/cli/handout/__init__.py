"""A handout: build the site, join its pages into one document, and print that."""
