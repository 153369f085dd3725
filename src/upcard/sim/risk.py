"""The chance of going broke, taking a bankroll to drift and scatter as Brownian motion does.

`win` and `sd` are the mean and the standard deviation of one round, in the bankroll's units.
"""

from bisect import bisect_left
from math import ceil, erfc, exp, inf, log, pi, sqrt

# Standard errors in half of a 95% interval.
ERRORS_IN_A_MARGIN = 1.96
SCORE_MEANING = "the win per 100 rounds with a bankroll of 10,000, bet for the fastest growth (Kelly)"
# Past this many deviations the normal tail underflows, and its leading term is as good.
_FAR_TAIL = 30


def risk_of_ruin(bankroll: float, win: float, sd: float) -> float:
    """Playing on for ever with the same bets."""
    if not sd:
        return float(win < 0)
    return exp(-2 * win * bankroll / sd**2) if win > 0 else 1.0


def bankroll_for(risk: float, win: float, sd: float) -> float:
    """The bankroll whose `risk_of_ruin` is this."""
    return -log(risk) * sd**2 / (2 * win) if win > 0 else inf


def trip_risk(bankroll: float, win: float, sd: float, rounds: float) -> float:
    """Of touching nothing at any moment within so many rounds."""
    drift, scatter = win * rounds, sd * sqrt(rounds)
    ends_broke = _log_of_tail((bankroll + drift) / scatter)
    recovers = _log_of_tail((bankroll - drift) / scatter) - 2 * win * bankroll / sd**2
    return min(1.0, exp(ends_broke) + exp(recovers))


def trip_bankroll(risk: float, win: float, sd: float, rounds: float) -> int:
    """The least in whole chips whose `trip_risk` is within this."""
    plenty = ceil(max(0.0, -win * rounds) + _FAR_TAIL * sd * sqrt(rounds))
    return bisect_left(range(plenty), True, 1, key=lambda chips: trip_risk(chips, win, sd, rounds) <= risk)


def kelly_risk(fraction: float) -> float:
    """The risk of ruin of bets that are this share of Kelly's, and are never resized."""
    return exp(-2 / fraction)


def _log_of_tail(deviations: float) -> float:
    if deviations > _FAR_TAIL:
        return -(deviations**2) / 2 - log(deviations * sqrt(2 * pi))
    return log(erfc(deviations / sqrt(2)) / 2)
