"""What the solver answers. Nothing here needs NumPy, so a remembered answer is quick to load."""

from dataclasses import dataclass, field
from typing import NamedTuple

from upcard.rules import Move


@dataclass(frozen=True, repr=False)
class Odds:
    """`ev` is each legal move's value, per unit of the opening bet, with best play after it.

    The exception is a split from `odds`, which by the published convention is resplit whenever it may be.
    Where splitting only once is worth more than that, `split_once` has its value.

    `dealer` gives the chance of `17` to `21`, `bust` and `blackjack` if the hand stands, and of `22` where
    that is no bust. After a peek both are given that the dealer has no blackjack. `insurance` is the value
    of insuring, where it is offered. `exact` is false if the shoe was so thin that cards were added to it.
    """

    ev: dict[Move, float]
    best: Move
    dealer: dict[str, float]
    insurance: float | None
    exact: bool
    split_once: float | None = None

    def __repr__(self) -> str:
        ranked = sorted(self.ev, key=lambda move: (move is not self.best, -self.ev[move]))
        values = ", ".join(f"{move} {self.ev[move]:+.4f}" for move in ranked)
        once = "" if self.split_once is None else f" (split once {self.split_once:+.4f})"
        return f"<Odds {values}{once}{'' if self.exact else ', not exact'}>"

    def to_rows(self) -> list[dict[str, object]]:
        """A dict for each move, as `pandas.DataFrame` takes them."""
        best = self.ev[self.best]
        return [{"move": str(move), "ev": ev, "gives_up": best - ev} for move, ev in self.ev.items()]

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><th>{move}</th><td>{ev:+.4f}</td><td>{'best' if move is self.best else ''}</td></tr>"
            for move, ev in self.ev.items()
        )
        return f"<table><tr><th>Move</th><th>Value</th><th></th></tr>{rows}</table>"


@dataclass(frozen=True, repr=False)
class Edge:
    """The player's expected value for a round without insurance, per unit of the opening bet.

    `ev` is for best play by the cards held, and `basic_ev` for play by the chart. `seconds` is how
    long `ev` took. `exact` is false if the shoe was so thin that cards had to be added to it.
    `side_bets` gives the value of each one on offer, per unit bet on it.
    """

    ev: float
    basic_ev: float
    seconds: float
    exact: bool
    side_bets: dict[str, float] = field(default_factory=dict, hash=False)

    def __repr__(self) -> str:
        facts = [f"best play {self.ev:+.4%}", f"by the chart {self.basic_ev:+.4%}"]
        facts += [f"{name} {value:+.4%}" for name, value in self.side_bets.items()]
        return f"<Edge {', '.join(facts)}{'' if self.exact else ', not exact'}>"


class RuleEffect(NamedTuple):
    """What one rule adds to the player's value, once the rules listed before it are in force."""

    key: str
    words: str
    change: float
