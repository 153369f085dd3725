"""The bounds of a party's settings. The command line reads them, so this imports nothing."""

MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS = 5, 600
