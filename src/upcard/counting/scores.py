"""A learner's past scores in a counting drill, as a sentence and as figures to plot."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from upcard.counting.queries import Score
from upcard.text.grammar import plural

MOST_BARS = 60


class Series(NamedTuple):
    """`heights` run from 0 to 1, which stands for `top`. `words` say each, with its day."""

    title: str
    top: str
    heights: list[float]
    words: list[str]


class ScorePlot(NamedTuple):
    series: tuple[Series, ...]
    first_day: str
    last_day: str


def score_plot(scores: Sequence[Score], unit: str) -> ScorePlot | None:
    """A bar for each set. Where there are too many, neighbours share one, so that the start still shows."""
    if not scores:
        return None
    count = min(MOST_BARS, len(scores))
    edges = [len(scores) * place // count for place in range(count + 1)]
    bars = [_together(scores[start:stop]) for start, stop in pairwise(edges)]
    slowest = max(bar.seconds_each for bar in bars)
    right = Series(
        "Right",
        "100%",
        [bar.right / bar.asked for bar in bars],
        [f"{day_text(bar)}: {bar.right} of {bar.asked}" for bar in bars],
    )
    time = Series(
        f"Seconds {unit}",
        f"{slowest:.1f}",
        [bar.seconds_each / (slowest or 1) for bar in bars],
        [f"{day_text(bar)}: {bar.seconds_each:.1f} s" for bar in bars],
    )
    return ScorePlot((right, time), day_text(scores[0]), day_text(scores[-1]))


def record_words(scores: Sequence[Score], set_size: int, unit: str) -> str:
    """The best set is a whole one: the most right, and of those the quickest."""
    if not scores:
        return "No scores yet."
    words = f"{plural(len(scores), 'set' if set_size > 1 else 'deck')} so far."
    if whole := [score for score in scores if score.asked >= set_size and score.right]:
        best = max(whole, key=lambda score: (score.right, -score.seconds))
        words += f" Best: {score_words(best, unit)}, on {day_text(best)}."
    return words


def score_words(score: Score, unit: str) -> str:
    time = f"{score.seconds_each:.1f} s {unit}"
    return f"{score.right} of {score.asked} right at {time}" if (score.asked, score.right) != (1, 1) else time


def day_text(score: Score) -> str:
    local = score.scored_at.astimezone()
    return f"{local.day} {local:%b %Y}"


def _together(scores: Sequence[Score]) -> Score:
    _, asked, right, seconds = zip(*scores, strict=True)
    return Score(scores[-1].scored_at, sum(asked), sum(right), sum(seconds))
