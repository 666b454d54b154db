"""Every stated limit. Input past one is refused with a message that names it."""

SOURCE_BYTES = 10_000_000
NESTING = 100
TEX_LINES = 500
TEX_TOKENS = 100_000
ITEMS = 20_000
GALLERY_PAGES = 5_000
SECONDS = 30
OUTPUT_LINES = 2_000
