import pytest

from upcard.counting.drills import CountSetup, Drill
from upcard.formats.index_file import indices_in
from upcard.strategy.counting import SYSTEMS
from upcard.tui.counting.screen import CountScreen

from helpers import CLASSIC, click_text, in_event_loop, screen_text, terminal, wait_for_text

HI_LO = CountSetup.of_table(CLASSIC, SYSTEMS["hi-lo"])


def drilling(drill, database, setup=HI_LO):
    return terminal(lambda: CountScreen(drill, setup, database, pace=0.01, seed=1))


def count_of_the_cards(pilot):
    cards = pilot.app.screen.session.question.cards
    return str(sum((card.rank in "23456") - (card.rank in "TJQKA") for card in cards))


@in_event_loop
async def test_a_running_count_is_followed_by_the_true_count(database):
    async with drilling(Drill.COUNTING, database) as pilot:
        await pilot.press("enter")
        await wait_for_text(pilot, "Running count?")
        await pilot.press(*count_of_the_cards(pilot), "enter")
        assert "True count?" in screen_text(pilot)
        await pilot.press("9", "9", "enter")
        assert "1 of 2 right" in screen_text(pilot)
        await pilot.press("c", "2")
        assert "start from -20" in screen_text(pilot)


@pytest.mark.slow
@in_event_loop
async def test_a_countdown_takes_quick_presses_and_ends_in_its_plot(database, bouncing_keys):
    async with drilling(Drill.COUNTDOWN, database) as pilot:
        await pilot.press("t", "t", "enter", *["space"] * 16)
        await pilot.press(*count_of_the_cards(pilot), "enter", "enter")
        assert all(text in screen_text(pilot) for text in ("Right.", "Seconds a deck", "1 deck so far"))
        await pilot.press("w", *"[b]Jo", "enter")
        assert all(text in screen_text(pilot) for text in ("[b]Jo · Classic", "No scores yet"))


@in_event_loop
async def test_an_index_has_no_chips_and_a_doubled_key_answers_once(database, bouncing_keys):
    async with drilling(
        Drill.INDICES, database, HI_LO._replace(indices=indices_in("16 T 0 stand", ""))
    ) as pilot:
        await wait_for_text(pilot, "Start")
        await pilot.press("enter")
        assert "True count" in screen_text(pilot)
        assert not any(word in screen_text(pilot) for word in ("bet", "100"))
        await pilot.press("s", "s", "s")
        assert "9 to go" in screen_text(pilot)


@in_event_loop
async def test_a_drill_that_cannot_be_had_leaves_the_way_to_the_others(database):
    async with drilling(Drill.TRAY, database, CountSetup.of_table(CLASSIC, SYSTEMS["ko"])) as pilot:
        await pilot.press("right", "enter")
        assert "KO goes by the running count" in screen_text(pilot)
        await pilot.press("o", *"no.toml", "enter")
        assert "no.toml" in screen_text(pilot).split("no.toml", 1)[1]
        await pilot.press("escape")
        await click_text(pilot, "Tray")
        await pilot.press("enter")
        assert "Decks left to deal" in screen_text(pilot)


@in_event_loop
async def test_an_answer_begun_on_the_last_card_is_whole_and_the_dealing_is_not_timed(database):
    async with terminal(lambda: CountScreen(Drill.COUNTING, HI_LO, database, pace=600)) as pilot:
        screen, now = pilot.app.screen, 0
        screen.session._clock = lambda: now
        await pilot.press("enter", "7")
        for _ in range(12):
            screen._turn()
        now = 13
        await pilot.press("minus", "2")
        assert "Running count? -2" in screen_text(pilot)
        now = 16
        await pilot.press("enter")
        assert screen.session.scores[0].seconds == 3
