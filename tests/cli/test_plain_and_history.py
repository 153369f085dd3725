import csv
import json

from helpers import CLASSIC, UPTIME, stacked_session

ROUNDS = ["10", "decline", "stand"] * 5


def test_plain_play_is_saved_and_counted(upcard):
    out = upcard.typing(ROUNDS, "play")
    history = upcard.json("history")
    assert history["rounds"] == out.count("Dealer turns over") == 5
    assert f"Player 1 has {500 + history['net']}." in upcard.typing([], "play")


def test_any_other_line_gets_a_reason_and_the_question_again(upcard):
    out = upcard.typing(["lots", "0", "2.5", "hit", "", "x" * 5000], "play", "--plain")
    assert out.count("Your bet?") == 7
    assert all(reason in out for reason in ("not a whole number", "from 1 to 500", "Place a bet first"))


def test_players_join_sit_out_and_leave(upcard):
    out = upcard.typing(["join North", "skip", "leave Player 1", "help"], "play", "--seed", 1)
    assert out.count("North has 500.") == 3
    assert "Get closer to 21" in out


def test_a_seeded_game_repeats_and_leaves_saves_alone(upcard, home):
    first = upcard.typing(ROUNDS, "play", "--seed", 4)
    assert not home.exists()
    upcard.typing(ROUNDS, "play")
    saved = (home / "upcard.db").read_bytes()
    assert upcard.typing(ROUNDS, "play", "--seed", 4) == first
    assert (home / "upcard.db").read_bytes() == saved


def test_a_player_is_found_in_any_case_and_alphabet(upcard):
    upcard.typing(ROUNDS, "play", "--player", "Élan")
    assert upcard.json("history", "--player", "éLAN")["rounds"] == 5
    assert "No saved round matches" in upcard.text("history", "--player", "North")


def test_history_with_no_play_makes_no_file(upcard, home):
    assert upcard.json("history") == {"rounds": 0, "net": 0, "careers": []}
    assert not home.exists()


def test_history_shows_filters_and_exports_with_names_kept_as_text(upcard, database, tmp_path):
    classic = stacked_session(CLASSIC, "As 9h Ks 9d", database)
    classic.seat(None, ["=1+[b]2"])
    classic.bet(5)
    uptime = stacked_session(UPTIME, "T 9 T 8", database)
    uptime.bet(20)
    uptime.play("stand")

    shown = upcard.text("history")
    assert all(text in shown for text in ("2 rounds played, net -12.5", "=1+[b]2", "A♠ K♠", "Bankroll"))
    assert upcard.json("history", "--rules", "uptime")["net"] == -20
    assert upcard.json("history", "--player", "=1+[B]2")["careers"][0]["blackjacks"] == 1

    upcard.text("history", "--csv", tmp_path / "h.csv", "--jsonl", tmp_path / "h.jsonl")
    rows = list(csv.DictReader((tmp_path / "h.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["player"], row["net"]) for row in rows] == [("'=1+[b]2", "7.5"), ("Player 1", "-20")]
    first = json.loads((tmp_path / "h.jsonl").read_text().splitlines()[0])
    assert (first["player"], first["hands"], first["bankroll"]) == ("=1+[b]2", "As Ks", 507.5)
    assert "Cannot write" in upcard.refusal("history", "--csv", tmp_path / "no" / "h.csv")
    assert "the save itself" in upcard.refusal("history", "--csv", database.path)
