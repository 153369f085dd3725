"""`Table.from_dict` takes back whatever play can lead to, and nothing else."""

import json
import random
from contextlib import suppress

import pytest

from upcard import IllegalError, Rules, Table, UnreadableError

from helpers import random_rules

RULES = Rules(min_bet=5, max_bet=100, seats=3, decks=1, side_bets="21+3")


def betting():
    table = Table(RULES, ["North", "East", "South"], seed=1)
    table.leave("South")
    table.bet(10, "North")
    return table


def playing():
    table = betting()
    table.stack("9 9 9 8 8 8")
    table.bet(10, "East")
    return table


@pytest.mark.parametrize(
    ("table", "path", "value", "cause"),
    [
        (betting, ("players", 0, 3), 101, "North: The bet of 101 is not allowed"),
        (betting, ("players", 0, 3), 4, "bets run from 5 to 100"),
        (betting, ("players", 0, 3), -10, "bet of -10"),
        (betting, ("players", 0, 2), -10, "bet of -10"),
        (betting, ("players", 0, 1), "7", "you have 7"),
        (betting, ("players", 0, 1), "500.01", "whole tenths"),
        (betting, ("players", 0, 1), "1e99", "whole tenths"),
        (betting, ("players", 0), ["North", "500", 0, 10, {}, {"21+3": -5}], "Side bets run"),
        (betting, ("players", 0), ["North", "500", 0, 10, {}, {"perfect-pairs": 5}], "does not offer"),
        (betting, ("players", 1), ["East", "500", 0, None, {}, {"21+3": 5}], "bet of 0"),
        (betting, ("players", 1, 0), "north", "Two players are called"),
        (betting, ("players", 1, 3), 10, "nothing was dealt"),
        (betting, ("away", 0, 0), "East", "Two players are called East"),
        (betting, ("away", 0, 3), 10, "has left"),
        (betting, ("rules", "seats"), 1, "2 players in 1 seats"),
        (betting, ("rules", "title"), 5, "The title"),
        (betting, ("kinds",), {"East": ["hand", None]}, "has an owner"),
        (betting, ("stacked",), "As As", "not in the shoe"),
        (playing, ("round", "entries", 0, 1), 5_000, "bet of 5000"),
        (playing, ("round", "entries", 0, 1), -10, "bet of -10"),
        (playing, ("round", "entries", 0, 2), "9000", "chips differ"),
        (playing, ("round", "entries", 1, 0), "North", "Two players are called North"),
        (playing, ("round", "discarded", 0), -1, "miscounted"),
        (playing, ("players", 0, 3), 10, "middle of a round"),
    ],
)
def test_an_impossible_table_is_refused(table, path, value, cause):
    data = part = table().to_dict()
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    with pytest.raises(UnreadableError, match=cause):
        Table.from_dict(data)


def test_cards_cannot_be_hidden_in_a_round():
    data = playing().to_dict()
    card, data["stock"] = data["stock"].split(" ", 1)
    data["round"]["cards"] += f" {card}"
    with pytest.raises(UnreadableError, match="never dealt"):
        Table.from_dict(data)


def act_at_random(table, chance):
    name, other = chance.sample(["North", "East", "South", "West"], 2)
    between_rounds = [
        *[lambda: table.bet(chance.randint(1, 30), side={"21+3": chance.randrange(3)})] * 8,
        lambda: table.sit_out(name),
        lambda: table.withdraw_bet(name),
        lambda: table.join(name),
        lambda: table.leave(name),
        lambda: table.rename(name, other),
        lambda: table.restake(name),
        lambda: table.stack("8 8"),
        table.shuffle,
    ]
    moves = [lambda move=move: table.play(move) for move in table.view.moves * 5]
    with suppress(IllegalError):
        chance.choice([*moves, table.forfeit] if moves else between_rounds)()


@pytest.mark.parametrize("seed", range(4))
def test_whatever_play_leads_to_is_taken_back(seed):
    chance = random.Random(seed)
    rules = random_rules(
        chance, decks=1, reshuffle_at=seed, seats=3, side_bets="21+3", min_bet=2, max_bet=25, stake=40
    )
    table = Table(rules, ["North", "East"], seed=seed)
    for _ in range(200):
        act_at_random(table, chance)
        assert Table.from_dict(json.loads(json.dumps(table.to_dict()))).view == table.view
