"""The mathematics: pure functions, with no HTML, no files and no import from the rest."""
