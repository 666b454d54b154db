"""Hold the import to the old blog's built site."""
