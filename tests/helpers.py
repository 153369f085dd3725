import asyncio
import functools
import json
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from hypothesis import strategies as st

from upcard import Move, Rules, Table
from upcard.engine.staged import stage_round
from upcard.engine.table import stack
from upcard.rules.cards import parse_cards
from upcard.rules.compiled import compile_rules
from upcard.rules.keys import KEYS
from upcard.strategy.chart import Chart
from upcard.strategy.indices import Index
from upcard.strategy.rows import CELLS, ROWS, UPCARDS, Cell, rows_at
from upcard.table.session import TableSession

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
CLASSIC, UPTIME, VIDEOCART = (Rules.preset(name) for name in ("classic", "uptime", "videocart"))
_SIZES = ("reshuffle_at", "seats", "min_bet", "max_bet", "stake")
FREE_BET, SPANISH = Rules.preset("free-bet"), Rules.preset("spanish-21")
RULE_CHOICES = {name: key.allowed for name, key in KEYS.items() if key.allowed and name not in _SIZES}


def cases(name):
    return json.loads((CASES / f"{name}.json").read_text())


def flags(case, *keys):
    given = [f"--{key}={case[key]}" for key in keys if case.get(key)]
    return given + [f"--set={key}={value}" for key, value in case.get("set", {}).items()]


def any_rules(**fixed):
    choices = {key: st.sampled_from(allowed) for key, allowed in RULE_CHOICES.items()}
    return st.builds(Rules, **choices | fixed)


def random_rules(random, **fixed):
    return Rules(**{key: random.choice(allowed) for key, allowed in RULE_CHOICES.items()} | fixed)


def random_chart(
    chance, codes=("H", "S", "S", "Dh", "Ds", "Rh", "Rs"), splits=("P", "P", "P", "P", "Rp"), rules=None
):
    """With `rules`, it also has about half of the further rows that they allow."""
    rows = [row for row in rows_at(rules or CLASSIC) if row in ROWS or chance.random() < 0.5]
    return Chart.of(
        {
            Cell(row, up): chance.choice(codes + splits * (row.kind == "pairs"))
            for row in rows
            for up in UPCARDS
        }
    )


def any_indices(chance):
    moves = (Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
    return (
        Index(None, Move.INSURE, range(chance.randint(-3, 3), 51)),
        *(
            Index(
                cell, chance.choice(moves), range(chance.randint(-3, 3), 51), chance.choice([None, Move.HIT])
            )
            for cell in chance.sample(CELLS, 80)
        ),
    )


def deal_kinds(table, kinds, told_apart=()):
    """From now on the table's next cards are of the compiled kinds at the front of this list."""
    shoe, real_draw = table._shoe, table._shoe.draw
    kind_of = functools.cache(compile_rules(table.view.rules).telling_apart(told_apart).kind_of)

    def draw():
        if shoe.stock:
            kind = kinds.pop(0)
            shoe.stock.append(shoe.stock.pop(next(i for i, c in enumerate(shoe.stock) if kind_of(c) == kind)))
        return real_draw()

    shoe.draw = draw


def staged(rules, seats, dealer, draws="", moves=""):
    """A finished round. Seats are parted by `|`, and each bets 10."""
    return stage_round(rules, [f"10:{cards}" for cards in seats.split("|")], dealer, draws, moves).replay()


def nets(*args):
    return [seat.net for seat in staged(*args).seats]


def ranks(cards):
    return " ".join(card.rank if card else "?" for card in cards)


def stacked_table(rules, cards, seats=1):
    table = Table(rules, seats, seed=1)
    table.stack(cards)
    return table


def stacked_session(rules, cards, database=None, seats=1):
    session = TableSession(rules, database)
    session.seat(seats)
    stack(session._table, parse_cards(cards))
    return session


def with_other_hidden_cards(state, reordered_stock):
    """A snapshot with its stock in another order, and its hole card swapped if a 2 to 9 is left."""
    cards, stock = list(state.round.cards), list(reordered_stock)
    hole = 1 if state.round.rules.deal_order == "dealer_first" else 2 * len(state.round.entries) + 1
    # A 2 to 9 gives no dealer a blackjack, so the round would have gone the same way.
    for place in [place for place, card in enumerate(stock) if 2 <= card.value <= 9][:1]:
        cards[hole], stock[place] = stock[place], cards[hole]
    return replace(state, round=replace(state.round, cards=tuple(cards)), stock=tuple(stock))


def stand_to_the_end(table):
    while table.view.moves:
        table.play(Move.STAND if Move.STAND in table.view.moves else Move.DECLINE)


def in_event_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


@asynccontextmanager
async def terminal(screen, size=(80, 24), animated=False):
    from upcard.tui.app import UpcardApp

    app = UpcardApp(screen)
    app.animation_level = "full" if animated else "none"
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield pilot


def screen_text(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def wait_for_text(pilot, text, seconds=60):
    for _ in range(seconds * 20):
        if text in screen_text(pilot):
            return screen_text(pilot)
        await pilot.pause(0.05)
    raise AssertionError(f"{text!r} never appeared in:\n{screen_text(pilot)}")


async def click_text(pilot, text):
    rows = screen_text(pilot).split("\n")
    y = max(number for number, row in enumerate(rows) if text in row)
    await pilot.click(offset=(rows[y].index(text), y))
    await pilot.pause()
