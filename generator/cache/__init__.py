"""What one build remembers for the next, and how it knows that a memory still holds."""
