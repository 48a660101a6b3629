"""What course code imports to draw pages. Standard library only, so it runs in the browser too."""
