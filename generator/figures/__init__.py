"""Find an exhibit, run it and draw its data."""
