"""`puzzlesite serve`: show each save at once, and then build the whole site again.

`watch` hears of a save. `follow` then has the last `builder` make a `sketch` of the saved page, and
starts a new builder for the rest. `server` serves the built folder, with any sketches over it.
"""
