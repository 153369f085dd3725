import random
import re
from types import SimpleNamespace

import pytest

from upcard import Rules
from upcard.background import Job
from upcard.course.syllabus import flashcards
from upcard.solver import cached
from upcard.table.queries import saved_tables
from upcard.tui.colours import colours_of
from upcard.tui.course.drill_screen import DrillScreen
from upcard.tui.menu import MenuScreen
from upcard.tui.table.felt import FeltPainter
from upcard.tui.table.screen import TableScreen

from helpers import CLASSIC, click_text, in_event_loop, screen_text, stacked_session, terminal, wait_for_text

FREE_BET, SPANISH_21 = Rules.preset("free-bet"), Rules.preset("spanish-21")
ALL_SIDE_BETS = "21+3,perfect-pairs,lucky-ladies"


def table(rules, cards):
    return terminal(lambda: TableScreen(stacked_session(rules, cards)))


def shows(pilot, *texts):
    return all(text in screen_text(pilot) for text in texts)


@in_event_loop
async def test_insurance_shows_its_result_beside_the_hands():
    async with table(CLASSIC, "T A 9 K") as pilot:
        await pilot.press("2", "0", "enter", "i")
        assert shows(pilot, "LOSE -20", "Insurance: +20", "Player 1 500")


@pytest.mark.slow
@in_event_loop
async def test_the_free_bet_felt_shows_free_stakes_and_a_22_that_is_no_bust():
    async with table(FREE_BET, "8 6 8 K 3 9 K 6") as pilot:
        await pilot.press("enter", "p", "d")
        assert shows(pilot, "◉ 10 + 10 free", "◉ 10 free", "DEALER 22 PUSHES · FREE")
        await pilot.press("s")
        assert shows(pilot, "DEALER  22 PUSHES", "20 PUSH")


@pytest.mark.slow
@in_event_loop
async def test_a_bonus_is_named():
    async with table(SPANISH_21, "6h 5 7h 9 8h") as pilot:
        await pilot.press("enter", "h")
        assert shows(pilot, "SUITED 6-7-8 +20")


@in_event_loop
async def test_help_opens_at_once_on_what_is_different_and_fills_in_the_cost(monkeypatch):
    answers = {FREE_BET: Job(), CLASSIC: Job()}
    monkeypatch.setattr(cached.edge, "job", answers.get)
    async with table(FREE_BET, "") as pilot:
        await pilot.press("question_mark")
        assert shows(pilot, "22 is no bust", "working that out")
        answers[FREE_BET].set_result(SimpleNamespace(basic_ev=-0.0104))
        answers[CLASSIC].set_result(SimpleNamespace(basic_ev=-0.0043))
        assert "0.43" in await wait_for_text(pilot, "lose 1.04")


@in_event_loop
async def test_side_bets_are_placed_in_their_circles_and_show_their_results():
    async with table(CLASSIC.replace(side_bets=ALL_SIDE_BETS), "2h 9h Kh 8c") as pilot:
        await pilot.press("2", "0", "tab", "5")
        await click_text(pilot, "Lucky Ladies")
        await pilot.press("up")
        assert shows(pilot, "( Hand: 20 )", "( 21+3: 5 )", "Bet 20 + 6")
        await pilot.press("enter", "s")
        assert shows(pilot, "(21+3: +25 flush)", "(Lucky Ladies: -1)", "Player 1 504", "Bet 20 + 6")


@in_event_loop
async def test_the_coach_prices_a_side_bet_before_the_deal():
    async with table(CLASSIC.replace(side_bets="21+3"), "") as pilot:
        await pilot.press("b", "c")
        # The published house edge on six decks is 4.621%.
        assert "straight flush 40" in await wait_for_text(pilot, "21+3 loses 4.62")


@pytest.mark.slow
@in_event_loop
async def test_the_heat_map_pages_through_every_card_of_a_richer_chart(database):
    rules = SPANISH_21.replace(charlie=6)
    async with terminal(lambda: DrillScreen(rules, database)) as pilot:
        await wait_for_text(pilot, "S Stand")
        await pilot.press("m")
        pages = int(re.search(r"page 1 of (\d+)", screen_text(pilot))[1])
        new_cards = -1  # The key has one such sign.
        for _ in range(pages):
            new_cards += "".join(screen_text(pilot).split("\n")[1:-1]).count("·")
            await pilot.press("right")
        assert new_cards == len(flashcards(rules)) > 340


@in_event_loop
async def test_a_table_without_side_bets_says_nothing_of_them():
    async with table(CLASSIC, "") as pilot:
        await pilot.press("b", "tab", "5")
        assert shows(pilot, "Bet 5 ")
        assert not any(text in screen_text(pilot) for text in ("side", "( Hand"))


@pytest.mark.soak
@pytest.mark.parametrize("seats", [1, 2, 3, 7])
def test_a_felt_crowded_with_side_bets_and_long_stakes_fits_its_window(seats):
    chance = random.Random(seats)
    rules = FREE_BET.replace(side_bets=ALL_SIDE_BETS, max_bet=10**6, stake=10**9)
    game = stacked_session(rules, "Qh " * 6 + "8 " * 12, seats=seats)
    for _ in range(40):
        if moves := game.view.moves:
            game.play("split" if "split" in moves else chance.choice(moves))
        else:
            game.bet(10**6, side=dict.fromkeys(game.side_limits, 20_000))
        for width, height in ((80, 12), (80, 17), (120, 34)):
            lines = FeltPainter(game.view, colours_of("felt"), width, height).draw().lines
            assert max(line.cell_len for line in lines) <= width


@pytest.mark.slow
@in_event_loop
async def test_a_table_is_built_named_played_and_edited_from_the_menu(database):
    async with terminal(lambda: MenuScreen(database)) as pilot:
        await pilot.press("6", "n", "left", "end", "enter", *"1,000", "enter", "s", *"[b]Club", "enter")
        assert shows(pilot, "Saved [b]Club", "1  [b]Club")
        await pilot.press("enter")
        assert shows(pilot, "5 decks", "has 1,000")
        await pilot.press("q", "e", "left", "escape")
        assert shows(pilot, "Leave without saving")
        await pilot.press("n", "s", "enter")
        assert shows(pilot, "a new table", "2  [b]Club  ")
    assert {table.name: table.rules.decks for table in saved_tables(database)} == {
        "[b]Club (old)": 5,
        "[b]Club": 4,
    }


@in_event_loop
async def test_side_bets_are_one_key_from_the_list_of_tables(database):
    async with terminal(lambda: MenuScreen(database)) as pilot:
        await pilot.press("6")
        assert shows(pilot, "b side bets")
        await pilot.press("b")
        await wait_for_text(pilot, "Lucky Ladies")
        await pilot.press("right", "s", "enter", "enter")
        assert shows(pilot, "( 21+3: – )")
