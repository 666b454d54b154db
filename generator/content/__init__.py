"""Read a site's sources: its settings, and what each document says of itself."""
