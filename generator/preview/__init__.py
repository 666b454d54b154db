"""`puzzlesite serve`: rebuild on each save, and serve the result."""
