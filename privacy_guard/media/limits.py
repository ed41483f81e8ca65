"""How much of a file the app agrees to look at."""

MAX_BYTES = 256 * 1024 * 1024
MAX_PIXELS = 250_000_000

# An animation or a document of several pages is refused past any of these.
MAX_FRAMES = 1000
MAX_DISTINCT_FRAMES = 150
MAX_PIXELS_OF_ALL_FRAMES = 2 * MAX_PIXELS

# The length of all lines of text together, in line heights: about 40 full pages.
MAX_TEXT = 25_000
