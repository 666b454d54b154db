"""The name of each command, and what it does. Transcripts and the command line both look here."""

SITE_COMMANDS = {
    "build": "write the site to build/",
    "check": "verify everything that build does, and write no page",
    "serve": "preview the site, with drafts and live reload",
    "new": "start a site",
    "import": "move a Jekyll, Hugo or Pelican blog in",
    "post": "start a draft, dated today",
    "words": "print the theme's words, to translate",
    "runtime": "install Python for the browser",
}
EXHIBIT_COMMANDS = {
    "exhibits": "list the exhibits, or describe one",
    "run": "print one exhibit as text, JSON, HTML, SVG or CSV",
}
PROGRAMS = {
    "anydice": "a fair result from 1 to MAX with any die",
    "odds": "the exact odds of a roll of dice, such as 4d6kh3",
    "cisternum": "Cistercian numerals as ASCII art",
    "lattice": "draw or count lattice paths",
    "dyck": "list or count balanced words",
    "stepping": "numbers whose neighbouring digits differ by 1",
    "nondecreasing": "numbers whose digits are in order",
    "lucky": "play the coin game Lucky Winner",
    "srt-shift": "shift the times in a subtitle file",
    "routes": "count routes on a grid, and the calls that it takes",
    "fib": "a Fibonacci number, and the calls that it takes",
    "solve": "solve a logic puzzle, and find its idle clues",
    "sudoku": "solve sudokus, step by step if asked, or make them",
    "nonogram": "the clues for a picture, or the picture for some clues",
}
COMMANDS = SITE_COMMANDS | EXHIBIT_COMMANDS | PROGRAMS
