"""At every size, what matters is on screen and uncovered, and axe-core finds nothing."""

import pytest
from playwright.sync_api import expect

from party.pages import tap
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
