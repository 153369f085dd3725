"""The key in the link: who is let in, and where the key never shows."""

import os
import re
import stat
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect

from upcard.api import HANDLERS
from upcard.web.guard import saved_key

from helpers import CLASSIC

pytestmark = pytest.mark.server_only

ASKED = "Player 1 has 500"


@pytest.mark.soak
@pytest.mark.parametrize("key", [None, "", "0" * 32, "é"])
def test_no_route_answers_without_the_key(site, key):
    headers = {} if key is None else {"authorization": f"Bearer {key}".strip().encode()}
    with httpx.Client(base_url=site.address, headers=headers, trust_env=False) as client:
        answers = {client.post(f"/api/{route}").status_code for route in HANDLERS}
        bet = client.post("/api/table/act", json={"command": {"action": "bet", "amount": 10}, "revision": 0})
        assert (answers, bet.status_code) == ({401}, 401)
        assert site.key not in client.get("/").text + bet.text
    assert site.table(CLASSIC).slot.revision == 0


def test_a_browser_needs_the_link_once_and_is_told_so_until_then(browser, site):
    with browser.new_context() as context:
        context.add_init_script("localStorage.welcomed = 'true'")
        bookmark, linked = context.new_page(), context.new_page()
        bookmark.goto(site.address)
        expect(bookmark.get_by_text("Open the whole link that upcard web printed")).to_be_visible()
        expect(bookmark.locator("#edit-rules")).to_be_hidden()

        linked.goto(f"{site.link}#table")
        expect(linked.locator(".message")).to_contain_text(ASKED)
        assert (linked.url, context.cookies()) == (f"{site.address}/#table", [])
        expect(bookmark.locator(".message")).to_contain_text(ASKED)
        expect(bookmark.locator("#offline")).to_be_hidden()
        expect(bookmark.locator("#edit-rules")).to_be_visible()

        site.stop()
        site.start()
        for address in (f"{site.address}/?key=mistyped✓", site.address):
            linked.goto(address)
            expect(linked.locator(".message")).to_contain_text(ASKED)


@pytest.mark.parametrize("spoilt", [b"", b"abc\n", b"\xff\xfe"])
def test_a_spoilt_key_is_replaced_for_good(tmp_path, spoilt):
    (tmp_path / "web.key").write_bytes(spoilt)
    key = saved_key(tmp_path)
    assert (len(key), saved_key(tmp_path)) == (32, key)


def test_a_key_that_cannot_be_kept_lasts_one_run(tmp_path):
    (tmp_path / "web.key").mkdir()
    assert saved_key(tmp_path) != saved_key(tmp_path)


def test_the_browsers_command_line_names_only_a_private_file_which_leads_to_the_game(browser, tmp_path):
    (own_folder := tmp_path / "user").mkdir()
    environment = os.environ | {"HOME": str(own_folder), "BROWSER": "echo %s"}
    command = [sys.executable, "-m", "upcard", "web", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            key = re.search(r"key=(\w+)", server.stdout.readline())[1]
            given = server.stdout.readline().strip()
            [folder] = own_folder.iterdir()
            assert key not in given
            assert stat.S_IMODE(folder.stat().st_mode) == 0o700
            with browser.new_page() as page:
                page.goto(given)
                page.get_by_role("link", name="Classic").click()
                expect(page.locator(".message")).to_contain_text(ASKED)
        finally:
            server.terminate()
    assert list(own_folder.iterdir()) == []
