import pytest
from playwright.sync_api import expect

from web.driving import afresh, after, button
from web.scenes.set_rounds import CODE, play_to_the_result


def test_a_challenge_survives_a_reload_and_ends_in_a_result_and_a_replay(site, visit):
    site.stand_through(CODE, 19)
    page = visit(f"challenge?code={CODE}")
    after(page, "Deal round 20?", "Enter")
    after(page, "9 against 2")
    page.reload()
    after(page, "9 against 2")
    expect(button(page, "Hint").or_(page.locator(".study-links"))).to_have_count(0)
    play_to_the_result(page)
    # Only the static site, which has no key, has an address that a friend can open.
    way_in = (
        f"upcard challenge {CODE}" if site.key else f"{site.address}/#challenge?code={CODE}&table=classic"
    )
    expect(page.locator(".share")).to_contain_text(f"Level with the chart\n{way_in}")
    afresh(page)
    button(page, "Replay round 8").click()
    expect(page.locator(".advice")).to_contain_text("Standing cost")
    afresh(page)
    button(page, "Done").click()
    afresh(page)
    button(page, "Play again, for practice").click()
    after(page, "20 set rounds", "Enter")
    after(page, "19 against 9")
    page.reload()
    expect(page.locator(".figures")).to_contain_text("52%")


def test_a_link_opens_its_challenge_at_its_table(visit):
    page = visit("challenge?code=Friday&table=uptime&set=decks%3D2", game="spanish-21")
    expect(page.locator(".house-rules")).to_contain_text("2 decks")
    expect(page.locator(".round-number")).to_contain_text("Challenge friday: round 1")


@pytest.mark.server_only
@pytest.mark.parametrize(
    ("query", "said"),
    [("code=%3Cb%3E", "'<b>' is not a challenge code"), ("code=a&set=decks%3D9", "table cannot be opened")],
)
def test_a_bad_link_gets_a_plain_message_and_a_way_on(visit, query, said):
    page = visit(f"challenge?{query}")
    expect(page.locator(".problem")).to_contain_text(said)
    page.get_by_role("link", name="Today's challenge").click()
    after(page, "20 set rounds")


@pytest.mark.server_only
def test_three_play_a_match_and_the_table_keeps_its_chips(visit):
    page = visit("match")
    button(page, "Add a player").click()
    page.get_by_label("Player 3").fill("player 1")
    page.get_by_label("Rounds").fill("1")
    button(page, "Start the match").click()
    expect(page.locator(".problem")).to_contain_text("already at the table")
    page.get_by_label("Player 3").fill("<b>Ann</b>")
    page.keyboard.press("Enter")
    expect(page.locator(".round-number")).to_have_text("Match: round 1 of 1")
    page.reload()
    play_to_the_result(page)
    expect(page.locator(".scoreboard")).to_contain_text("<b>Ann</b>")
    afresh(page)
    button(page, "Play again").click()
    expect(page.locator(".seat")).to_have_count(3)
    page.get_by_role("link", name="Table", exact=True).click()
    expect(page.locator(".plate")).to_have_text(["Player 1500"])
