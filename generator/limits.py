"""Every stated limit. Input past one is refused with a message that names it."""

SOURCE_BYTES = 10_000_000
NESTING = 100
TEX_LINES = 500
TEX_TOKENS = 100_000
ITEMS = 20_000
POWER_DIGITS = 40_000
GALLERY_PAGES = 5_000
NONOGRAM_SIDE = 60
PENCIL_SIDE = 50
PENCIL_DIGITS = 16
PENCIL_ENTRIES = 1_000  # constraints, or things drawn
LINK_CHARACTERS = 500_000  # once unpacked
# The budget of a pencil puzzle's proof, and of its hints.
PENCIL_CLAUSES = 1_000_000
PENCIL_CONFLICTS = 200_000
PENCIL_ROUNDS = 3_000
PENCIL_EFFORT = 25_000_000
# The grids that `make` tries for one puzzle. Each try at a fiendish one is slow.
MAKE_TRIES = {"gentle": 3_000, "easy": 3_000, "medium": 3_000, "hard": 6_000, "fiendish": 1_500}
MAKE_REPEATS = 50
# Z3 takes 1 to 5 million steps in a second of CPU time, so this allows for a fast machine.
STEPS_A_SECOND = 10_000_000
PROOF_STEPS = 30 * STEPS_A_SECOND
SECONDS = 30
WAITING = 10  # code that only waits is stopped at this many times its limit
FETCH_SECONDS = 60
PLAYGROUND_BYTES = 10_000_000
WRITTEN_BYTES = 100_000_000
OUTPUT_LINES = 2_000
FRAMES = 200  # of a slider
MEGAPIXELS = 50
JPEG_MEGAPIXELS = 250
LONGEST_SECONDS = 3_600
MEMORY_BYTES = 4 * 2**30
