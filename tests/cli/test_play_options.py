import shlex

import pytest

from upcard import Rules

from helpers import stacked_session


@pytest.mark.soak
@pytest.mark.parametrize(
    ("words", "warning"),
    [
        ("drill soft --count zen", "--count does nothing in a strategy drill"),
        ("drill --pace 2", "--pace does nothing in a strategy drill"),
        ("drill counting --set surrender=late", "only its shoe"),
        ("drill tray --count zen", "--count does nothing in this drill"),
        ("drill countdown --pace 2", "--pace does nothing in this drill"),
        ("play --coach off --standard cards", "--standard does nothing"),
        ("play --seed 1 --name Home", "--name does nothing"),
        ("play --rules uptime --rules european", "using the last, 'european'"),
        ("play --set decks=2 --set Decks=4", "changes 'decks' 2 times"),
        ("play --set blackjack_takes=original", "blackjack_takes does nothing"),
        ("console --cards A --json", "--cards does nothing"),
    ],
)
def test_an_option_that_does_nothing_gets_a_warning(upcard, monkeypatch, words, warning):
    monkeypatch.setattr("sys.stdin", None)
    code, _, err = upcard.call(*words.split())
    assert (code, err.count("\n")) == (0, 1)
    assert warning in err


def test_a_kind_of_hand_wins_over_a_count_but_a_count_alone_means_counting(upcard, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert upcard.call("drill", "soft", "--count", "zen")[1].startswith("Strategy drill")
    assert upcard.text("drill", "--count", "zen").startswith("Counting drill")


def test_a_table_named_on_the_command_line_is_found_by_every_command(upcard):
    assert "Saved Our Club" in upcard.typing(
        [1, "decline", "stand"], "play", "--set=decks=2", "--name=Our Club"
    )
    assert upcard.json("rules", "our club")["decks"] == 2
    assert upcard.json("history", "--rules", "Our Club")["careers"][0]["game"] == "Our Club"
    advice = shlex.split(upcard.text("tables").partition("like this: upcard")[2])
    assert upcard.typing([], *advice).startswith("Our Club: 2 decks")


def test_a_table_is_edited_by_starting_from_it(upcard):
    upcard.text(*shlex.split(upcard.text("tables").partition("like this: upcard")[2]))
    assert "already names other rules" in upcard.refusal("tables", "--name=home", "--set=decks=1")
    assert "as Home (old)" in upcard.text("tables", "--name=Home", "--rules=Home", "--set=decks=1")
    upcard.text("tables", "--forget", "Home (old)")
    assert [(table["name"], table["rules"]["decks"]) for table in upcard.json("tables")["tables"]] == [
        ("Home", 1)
    ]
    assert "Add --name" in upcard.refusal("tables", "--set=decks=1")


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("drill counting --pace nan", "--pace: 'nan' is not a number"),
        ("play --seats 2.5", "--seats: '2.5' is not a whole number"),
        ("party --rounds 1.000", "--rounds: '1.000' is not a whole number"),
        ("review --last 0", "0 is not in the range"),
    ],
)
def test_every_option_has_the_one_reader_of_numbers(upcard, words, refusal):
    assert refusal in upcard.refusal(*words.split())


def test_thousands_may_be_marked_in_any_number(upcard):
    assert upcard.json("review", "--last", "1,000")["rounds"] == 0
    table = ["--set", "max_bet=2k", "--bankroll", "5,000"]
    played = upcard.json("round", "--seat", "1,500:A K", "--dealer", "9 9", *table)
    assert played["seats"][0]["net"] == 2250


def test_a_review_sends_its_mistakes_to_the_drill_for_its_own_table(upcard, database):
    session = stacked_session(Rules.preset("downtown").replace(surrender="late"), "5 T 3 T", database)
    session.bet(10)
    session.play("stand")
    review = upcard.text("review", "--rules", "downtown", "--set", "surrender=late", "--standard", "cards")
    assert review.splitlines()[-2:] == [
        "See one again: upcard review --hand 1 --standard cards",
        "Practise: upcard drill --rules downtown --set surrender=late",
    ]


def test_a_saved_plan_must_be_one_that_was_played(upcard):
    assert "No plan 7 is saved" in upcard.refusal("drill", "--saved-plan", "7")
