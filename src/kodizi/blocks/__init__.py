"""What each kind of executed block runs, requires and shows."""
