import gzip

from playwright.sync_api import expect

from upcard.backup.archive import make_backup, opened_backup
from upcard.store.database import Database
from upcard.table.session import TableSession

from helpers import CLASSIC, stacked_session
from web.driving import after, button, go_to


def offer(page, content):
    file = {"name": "mine.upcard", "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def test_a_career_moves_in_with_its_open_hand_and_out_again(site, visit, tmp_path):
    with Database(tmp_path / "elsewhere.db") as elsewhere:
        session = stacked_session(CLASSIC, "T T T 9 Ts 9h 6d Kc", elsewhere)
        session.bet(100)
        session.play("stand")
        session.bet(30)
        content = make_backup(elsewhere)
    site.deal("T T 9 T").play("stand")
    page = visit("backup")
    offer(page, content)
    expect(page.get_by_role("dialog")).to_contain_text("Player 1 with 600")
    button(page, "Keep what is here").click()
    go_to(page, "Table")
    after(page, "Player 1 has 490")

    go_to(page, "Backup")
    offer(page, content)
    button(page, "Replace").click()
    expect(page.locator(".panel")).to_contain_text("Restored 1 round")
    page.reload()
    go_to(page, "Table")
    after(page, "16 against 9", "s")
    after(page, "Player 1 has 570")

    go_to(page, "Backup")
    with page.expect_download() as download:
        button(page, "Make a backup").click()
    with opened_backup(download.value.path().read_bytes(), "it") as backup:
        assert TableSession(CLASSIC, backup).view.seat.bankroll == 570


def test_a_damaged_or_newer_backup_is_refused(site, visit, tmp_path):
    with Database(tmp_path / "elsewhere.db") as elsewhere:
        stacked_session(CLASSIC, "T T T 9", elsewhere).bet(10)
        content = make_backup(elsewhere)
    newer = bytearray(gzip.decompress(content))
    newer[63] += 1  # SQLite's user_version.
    site.deal("T T 9 T").play("stand")
    page = visit("backup")
    for file, cause in [
        (content[:-9], "damaged"),
        (gzip.compress(newer), "newer"),
        (b"hello", "not a backup"),
    ]:
        offer(page, file)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    expect(page.locator(".panel")).to_contain_text("Player 1 with 490")
