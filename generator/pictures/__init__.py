"""Measure pictures, make smaller copies of them, and take out where they were taken."""
