"""Python in the reader's browser: getting it, what can run there, and the code that runs it."""
