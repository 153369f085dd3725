import pytest
from textual.events import Key

from upcard import Rules
from upcard.rules.key import Group
from upcard.tui.table.rules_screen import RulesScreen

from helpers import CLASSIC, in_event_loop, screen_text, terminal


def form(database, rules, start=Group.COMMON):
    return terminal(lambda: RulesScreen(database, rules, lambda _: None, start))


async def retype(pilot, text):
    await pilot.press("right", "end", "ctrl+u", *text, "enter")


@in_event_loop
async def test_the_share_dealt_stays_when_the_decks_change(database):
    async with form(database, Rules(reshuffle_at=62)) as pilot:
        assert "no hole card" in screen_text(pilot)
        # By way of one deck, whose 10 cards are 81% dealt.
        await pilot.press(*["left"] * 6, "pagedown")
        assert "83 (80% dealt)" in screen_text(pilot)


@pytest.mark.slow
@in_event_loop
async def test_the_cut_is_typed_as_cards_or_a_share(database):
    async with form(database, CLASSIC, Group.DEALING) as pilot:
        await pilot.press("down")
        for typed, shown in [("5/6", "52 (83% dealt)"), ("0.5", "156 (50% dealt)"), ("75", "75 (76% dealt)")]:
            await retype(pilot, typed)
            assert shown in screen_text(pilot)
        await retype(pilot, "1.5")
        assert "“Shuffle at”: '1.5' could mean" in screen_text(pilot)


@in_event_loop
async def test_a_refusal_uses_the_forms_labels(database):
    async with form(database, CLASSIC.replace(max_bet=5000), Group.TABLE) as pilot:
        await pilot.press("down")
        await retype(pilot, "1k")
        assert "“Stake” (500) is below “Least bet”" in screen_text(pilot)
        assert "stake" not in screen_text(pilot)


@in_event_loop
async def test_a_number_can_be_typed_straight_onto_its_line(database):
    async with form(database, CLASSIC) as pilot:
        await pilot.press("2", "9")
        assert "‹ 2 ›   was 6" in screen_text(pilot)
        await pilot.press("end", "up", "up", "2", "5", "enter")
        assert "25   was 1" in screen_text(pilot)


@in_event_loop
async def test_keys_that_arrive_together_change_the_line_that_they_lead_to(database):
    async with form(database, CLASSIC) as pilot:
        for key in ("down", "right", "down", "right"):
            pilot.app.post_message(Key(key, None))
        await pilot.pause(0.1)
        changed = [line.split("‹")[0].strip() for line in screen_text(pilot).splitlines() if " was " in line]
        assert changed == ["Dealer hits soft 17", "Blackjack pays"]
