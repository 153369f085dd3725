"""At every size, what matters is on screen and uncovered, and axe-core finds nothing."""

import pytest
from playwright.sync_api import expect

from party.pages import join, says, seat, tap
from party.scenes import SCENES
from web.driving import next_frames
from web.test_layout import FAULTS, run_axe

PHONES, BIG_SCREENS = [(640, 360), (390, 844), (360, 640)], [(1920, 1080), (1280, 720)]


def faults_of(page, sizes, wanted):
    expect(page.locator(wanted[0]).first).to_be_visible()
    faults = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        next_frames(page)
        faults += [f"{width}x{height}: {fault}" for fault in page.evaluate(FAULTS, wanted)]
    return faults + run_axe(page)


@pytest.mark.parametrize("name", SCENES)
def test_a_phone_and_the_big_screen(venue, screens, name):
    stage, options = SCENES[name]
    place = venue(**options)
    phone, on_the_phone, on_the_big_screen = stage(place, screens)
    faults = faults_of(phone, PHONES, on_the_phone)
    assert faults + faults_of(screens(place.host_link), BIG_SCREENS, on_the_big_screen) == []


@pytest.mark.parametrize("opener", ["Host controls", "Cannot connect?", "How to play"])
def test_the_hosts_dialogs(venue, screens, opener):
    place = venue()
    place.guest("Ann")
    host = screens(place.host_link)
    tap(host, opener)
    assert faults_of(host, BIG_SCREENS, ["dialog h2", "dialog .close"]) == []


def test_a_long_name_is_whole_at_a_small_table_and_the_shoe_is_clear_of_the_dealer(venue, screens):
    place = venue()
    phone, other = join(screens, place.link, "Ann"), place.guest("Bartholomew Jr")
    place.party.table.stack("T 5 9 3 K")
    host = screens(place.host_link)
    host.set_viewport_size({"width": 1280, "height": 800})
    name = seat(host, "Bartholomew Jr").locator(".plate bdi")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")

    other.act("sit_out")
    tap(phone, "Bet", "Stand")
    says(phone, "Ann has")
    expect(phone.locator(".dealer .card")).not_to_have_count(2)
    shoe, caption = (phone.locator(part).bounding_box() for part in (".shoe", ".dealer .caption"))
    assert shoe["y"] + shoe["height"] <= caption["y"]
