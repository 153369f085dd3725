"""How fast the counting drill turns its cards, in seconds a card."""

from upcard.errors import IllegalError

FASTEST, USUAL_PACE, SLOWEST = 0.1, 1.0, 5.0
PACE_STEP = 0.1
LISTED_PACES = (SLOWEST, 3.0, 2.0, 1.5, USUAL_PACE, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2, FASTEST)
# Practised counters take cards in pairs and threes, which often cancel out.
MOST_AT_A_TIME = 3
PACE_LIMITS = f"{FASTEST:g} to {SLOWEST:g} seconds"


def check_pace(pace: float) -> None:
    if not FASTEST <= pace <= SLOWEST:
        raise IllegalError(f"--pace is from {PACE_LIMITS}.")


def faster(pace: float) -> float:
    return max(FASTEST, pace - PACE_STEP)


def slower(pace: float) -> float:
    return min(SLOWEST, pace + PACE_STEP)
