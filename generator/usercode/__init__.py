"""Run an author's code in a child process, within limits, and learn which files it read."""
