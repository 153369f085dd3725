"""Side bets: their pay tables, and which line some cards make."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from upcard.arguments import require, whole_number
from upcard.errors import IllegalError, UnreadableError, located, quoted, unknown
from upcard.rules.cards import RANKS, Card, total_of
from upcard.rules.chips import NOTHING
from upcard.rules.keys import Keys

MAX_ODDS = 100_000
_QUEEN_OF_HEARTS = Card("Q", "h")
_STRAIGHTS = {frozenset((*RANKS, "A")[low : low + 3]) for low in range(len(RANKS) - 1)}


@dataclass(frozen=True, slots=True)
class SideBet:
    """Chips on a side bet. Once it is `settled`, `line` names what won, or is None for a loss."""

    name: str
    bet: int
    settled: bool = False
    line: str | None = None
    net: Decimal = NOTHING


SideBets = tuple[SideBet, ...]


class Line(NamedTuple):
    """`is_made` takes the cards that the bet looks at. `odds` are to 1."""

    name: str
    words: str
    odds: Decimal
    is_made: Callable[[tuple[Card, ...]], bool]
    needs_dealer_blackjack: bool = False


@dataclass(frozen=True)
class PayTable:
    name: str
    title: str
    about: str
    with_upcard: bool
    lines: tuple[Line, ...]

    def best_line(self, first_two: tuple[Card, ...], up: Card, dealer_blackjack: bool) -> Line | None:
        cards = (*first_two, up) if self.with_upcard else first_two
        made = [
            line
            for line in self.lines
            if line.odds and line.is_made(cards) and (dealer_blackjack or not line.needs_dealer_blackjack)
        ]
        return max(made, key=lambda line: line.odds, default=None)

    def settle(self, bet: int, first_two: tuple[Card, ...], up: Card, dealer_blackjack: bool) -> SideBet:
        if line := self.best_line(first_two, up, dealer_blackjack):
            return SideBet(self.name, bet, True, line.words, line.odds * bet)
        return SideBet(self.name, bet, True, None, Decimal(-bet))


def _one_rank(cards: tuple[Card, ...]) -> bool:
    return len({card.rank for card in cards}) == 1


def _one_suit(cards: tuple[Card, ...]) -> bool:
    return len({card.suit for card in cards}) == 1


def _one_colour(cards: tuple[Card, ...]) -> bool:
    return len({card.is_red for card in cards}) == 1


def _straight(cards: tuple[Card, ...]) -> bool:
    return frozenset(card.rank for card in cards) in _STRAIGHTS


def _twenty(cards: tuple[Card, ...]) -> bool:
    return total_of(cards)[0] == 20


def _queens_of_hearts(cards: tuple[Card, ...]) -> bool:
    return set(cards) == {_QUEEN_OF_HEARTS}


def _line(name: str, words: str, odds: int, *tests: Callable[[tuple[Card, ...]], bool]) -> Line:
    return Line(name, words, Decimal(odds), lambda cards: all(test(cards) for test in tests))


_TABLES = (
    PayTable(
        "21+3",
        "21+3",
        "your first two cards and the upcard make a poker hand",
        with_upcard=True,
        lines=(
            _line("suited-trips", "suited three of a kind", 100, _one_rank, _one_suit),
            _line("straight-flush", "straight flush", 40, _one_suit, _straight),
            _line("trips", "three of a kind", 30, _one_rank),
            _line("straight", "straight", 10, _straight),
            _line("flush", "flush", 5, _one_suit),
        ),
    ),
    PayTable(
        "perfect-pairs",
        "Perfect Pairs",
        "your first two cards are of one rank",
        with_upcard=False,
        lines=(
            _line("suited", "suited pair", 25, _one_rank, _one_suit),
            _line("coloured", "pair of one colour", 12, _one_rank, _one_colour),
            _line("mixed", "mixed pair", 6, _one_rank),
        ),
    ),
    PayTable(
        "lucky-ladies",
        "Lucky Ladies",
        "your first two cards make 20",
        with_upcard=False,
        lines=(
            _line(
                "queens-and-blackjack", "queens of hearts and a dealer's blackjack", 1000, _queens_of_hearts
            )._replace(needs_dealer_blackjack=True),
            _line("queens", "two queens of hearts", 125, _queens_of_hearts),
            _line("identical", "identical 20", 19, _twenty, _one_rank, _one_suit),
            _line("suited", "suited 20", 9, _twenty, _one_suit),
            _line("unsuited", "unsuited 20", 4, _twenty),
        ),
    ),
)
PAY_TABLES = {table.name: table for table in _TABLES}


def pay_tables(rules: Keys) -> dict[str, PayTable]:
    """The side bets on offer at this table, by name, at its odds."""
    return _pay_tables(rules.side_bets, rules.side_odds)


@lru_cache(maxsize=64)
def _pay_tables(side_bets: str, side_odds: str) -> dict[str, PayTable]:
    odds, offered = _read_odds(side_odds), {}
    for name in _read_names(side_bets):
        lines = (
            line._replace(odds=odds.get((name, line.name), line.odds)) for line in PAY_TABLES[name].lines
        )
        offered[name] = replace(PAY_TABLES[name], lines=tuple(lines))
    return offered


def side_bet_named(text: str) -> str | None:
    """A side bet's own name, for one typed in any case and with any parting: `Perfect Pairs`."""
    return _find(text, PAY_TABLES)


def side_bets_from(amounts: Mapping[str, int]) -> SideBets:
    """Side bets from chips by name, in the usual order. A bet of 0 is no bet."""
    require("Side bets", amounts, Mapping)
    named = {_known("side bet", str(name), list(PAY_TABLES)): chips for name, chips in amounts.items()}
    bets = (SideBet(name, whole_number(name, named[name])) for name in PAY_TABLES if name in named)
    return tuple(side for side in bets if side.bet)


def tidy_side_keys(side_bets: str, side_odds: str) -> tuple[str, str]:
    """The two keys, checked and in one spelling, so that equal tables compare equal."""
    with located("side_bets"):
        names = _read_names(require("It", side_bets, str))
    with located("side_odds"):
        odds, changes = _read_odds(require("It", side_odds, str)), []
        for table in _TABLES:
            for line in table.lines:
                if (chosen := odds.get((table.name, line.name), line.odds)) != line.odds:
                    changes.append(f"{table.name}.{line.name}:{chosen.normalize():f}")
        for name, _ in odds:
            if name not in names:
                raise IllegalError(f"{name} has odds but is not on offer. Add it to side_bets.")
    return ",".join(names) or "none", ",".join(changes) or "usual"


def _find(text: str, names: Iterable[str]) -> str | None:
    def letters(name: str) -> str:
        return re.sub(r"[-_\s]", "", name.lower()).replace("colored", "coloured")

    return next((name for name in names if letters(name) == letters(text)), None)


def _items(text: str, nothing: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip().lower() not in ("", nothing)]


def _known(kind: str, text: str, names: list[str]) -> str:
    if name := _find(text, names):
        return name
    raise unknown(kind, text, names)


def _read_names(side_bets: str) -> list[str]:
    given = {_known("side bet", item, list(PAY_TABLES)) for item in _items(side_bets, "none")}
    return [name for name in PAY_TABLES if name in given]


def _read_odds(side_odds: str) -> dict[tuple[str, str], Decimal]:
    """Of two odds for one line the later stands, which lets a setting override a file."""
    found = {}
    for item in _items(side_odds, "usual"):
        match = re.fullmatch(r"([^.]+)\.([^:=]+)[:=](.*)", item)
        if not match:
            raise UnreadableError(f"{quoted(item)} is not bet.line:odds. Write it like 21+3.flush:9.")
        name = _known("side bet", match[1], list(PAY_TABLES))
        line = _known(f"line of {name}", match[2], [line.name for line in PAY_TABLES[name].lines])
        odds = re.fullmatch(r"(\d{1,9}(?:\.\d)?)\s*(?:(?::|to|/)\s*1)?", match[3].strip().lower())
        if not odds or Decimal(odds[1]) > MAX_ODDS:
            raise UnreadableError(
                f"{name}.{line} cannot pay {quoted(match[3])}. Give its odds to 1, from 0 (the line does "
                f"not pay) to {MAX_ODDS:,}, in whole tenths."
            )
        found[name, line] = Decimal(odds[1])
    return found
