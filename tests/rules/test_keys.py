"""Keys as people type them, and what is said of each."""

import pytest

from upcard import Rules, UpcardError
from upcard.rules.keys import KEYS
from upcard.rules.rules import with_settings
from upcard.rules.side_bets import pay_tables
from upcard.table.words.guide import felt_legend, how_to_play, rules_line, what_is_different, what_it_costs

from helpers import CLASSIC, FREE_BET, SPANISH, UPTIME, VIDEOCART


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ({"Max-Bet": "1,000"}, {"max_bet": 1000}),
        ({"max_bet": "25 000", "stake": 2000.0}, {"max_bet": 25_000, "stake": 2000}),
        ({"hit soft 17": "Yes", "peek": "off"}, {"hit_soft_17": True, "peek": False}),
        ({"surrender": True, "double": "no"}, {"surrender": "late", "double": "none"}),
        ({"charlie": "5", "blackjack_pays": 1.2}, {"charlie": 5, "blackjack_pays": "6:5"}),
        ({"charlie": "off", "reshuffle_at": "auto"}, {}),
        ({"penetration": "4.5/6", "max_bet": "2k"}, {"reshuffle_at": 78, "max_bet": 2000}),
        ({"penetration": "75%"}, {"reshuffle_at": 78}),
        ({"penetration": 0.5, "decks": "2"}, {"decks": 2, "reshuffle_at": 52}),
        ({"deck": "Spanish", "penetration": "100"}, {"deck": "spanish", "reshuffle_at": 0}),
        ({"side_bets": "Perfect Pairs, 21+3"}, {"side_bets": "21+3,perfect-pairs"}),
        ({"side_bets": ["21+3"], "21+3.flush": "9 to 1"}, {"side_bets": "21+3", "side_odds": "21+3.flush:9"}),
        ({"side_bets": "21+3", "21+3.flush": 5}, {"side_bets": "21+3"}),
    ],
)
def test_settings_as_typed(typed, changes):
    assert with_settings(CLASSIC, typed) == Rules(**changes)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"max_bet": "1,00"}, "max_bet must be a whole number"),
        ({"charlie": 4}, "charlie must be 0, 5, 6 or 7"),
        ({"surrender": "erly"}, "surrender must be none, late, early or early-no-ace"),
        ({"penetration": "120%"}, "penetration: .* is not a share of the shoe"),
        ({"penetration": 1.5}, "penetration: '1.5' could mean"),
        ({"penetration": "deep"}, "penetration: .* is not a share of the shoe"),
        ({"penetration": "75%", "reshuffle_at": 20}, "both say when to shuffle"),
        ({"deck": "spanish", "decks": 1, "reshuffle_at": 50}, "reshuffle_at must be .* 0 to 48"),
        ({"side_bets": "21+4"}, r"side_bets: Unknown side bet '21\+4'"),
        ({"21+3.flush": 9}, r"side_odds: 21\+3 has odds but is not on offer"),
        ({"side_bets": "21+3", "21+3.flash": 9}, "side_odds: .*Did you mean 'flush'"),
        ({"side_bets": "21+3", "21+3.flush": -1}, r"21\+3.flush cannot pay '-1'"),
        ({"side_bets": "21+3", "21+3.flush": 100_001}, "cannot pay"),
        ({"side_bets": "21+3", "side_odds": "nine"}, "side_odds: 'nine' is not bet.line:odds"),
    ],
)
def test_a_bad_setting_is_named(typed, cause):
    with pytest.raises(UpcardError, match=cause):
        with_settings(CLASSIC, typed)


def test_a_rules_file_gives_other_odds(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text(
        'side_bets = ["21+3", "lucky-ladies"]\n["21+3"]\nflush = 9\nStraight-Flush = 9.5\n'
        '[pays.lucky-ladies]\nqueens-and-blackjack = "2,000"\n'
    )
    tables = pay_tables(Rules.load(path))
    assert [line.odds for line in tables["21+3"].lines] == [100, 9.5, 30, 10, 9]
    assert [line.odds for line in tables["lucky-ladies"].lines] == [2000, 125, 19, 9, 4]


def test_the_line_of_house_rules_puts_what_is_unusual_first():
    assert rules_line(CLASSIC) == [
        "6 decks",
        "dealer stands on soft 17",
        "blackjack 3:2",
        "double any",
        "double after split",
        "split to 4",
    ]
    assert rules_line(VIDEOCART)[:4] == ["1 deck", "dealer hits soft 17", "no peek", "no split"]
    assert rules_line(FREE_BET)[1:3] == ["dealer 22 pushes", "free doubles and splits"]
    assert "original bets only" in rules_line(Rules(peek=False, blackjack_takes="original"))
    assert "original bets only" not in rules_line(Rules(blackjack_takes="original"))


@pytest.mark.parametrize(
    ("rules", "topic", "said", "not_said"),
    [
        (CLASSIC, "The dealer", "stands on 17, soft or not. The dealer checks", "takes"),
        (VIDEOCART, "The dealer", "but draws on a soft 17. The dealer does not check", "opening bet"),
        (VIDEOCART, "The dealer", "takes doubled and split bets too", "22"),
        (Rules(peek=False, blackjack_takes="original"), "The dealer", "only your opening bet", "doubled"),
        (FREE_BET, "The dealer", "22 is no bust", "soft or not"),
        (UPTIME, "Double", "total of 9-11", "any number"),
        (UPTIME, "Double", "Not after a split", "surrender"),
        (SPANISH, "Double", "any number of cards", "Not after"),
        (UPTIME, "Split", "up to 2 hands. A pair is two cards of one rank. Split aces play on", "again"),
        (CLASSIC, "Split", "Aces split only once. Split aces get one card each", "rank"),
        (Rules(surrender="late"), "Surrender", "unless the dealer has blackjack", "ace"),
        (Rules(surrender="early"), "Surrender", "even if the dealer has blackjack", "ace"),
        (Rules(surrender="early-no-ace"), "Surrender", "Not against an ace", "unless"),
        (Rules(charlie=6), "Charlie", "6 cards", "5"),
        (Rules(min_bet=5, blackjack_pays="6:5"), "A round", "Bet 5 to 500", "3:2"),
        (Rules(side_bets="21+3", side_odds="21+3.trips:0"), "21+3", "straight flush 40, straight 10", "30"),
    ],
)
def test_the_help_is_true_to_the_table(rules, topic, said, not_said):
    paragraph = dict(how_to_play(rules))[topic]
    assert said in paragraph
    assert not_said not in paragraph


def test_the_help_leaves_out_what_a_table_lacks():
    bare = Rules(double="none", max_hands=1, insurance=False, double_rescue=True, free_bets=True)
    assert list(dict(how_to_play(bare))) == ["The aim", "Cards", "A round", "The dealer", "Hit", "Stand"]


def test_a_newcomer_is_told_what_is_different_and_what_it_costs():
    assert what_is_different(UPTIME) == ""
    assert all(words in what_is_different(SPANISH) for words in ("48 cards", "Your 21 wins", "7-7-7"))
    assert felt_legend(FREE_BET) == ["blackjack pays 3:2", "dealer 22 pushes", "free doubles and splits"]
    assert what_it_costs(-0.0102, 0.004).endswith(
        "you lose 1.02 of every 100 chips that you bet here; at the Classic table you win 0.40."
    )


def test_every_key_that_changes_the_play_is_in_the_help():
    unspoken = {name for name, key in KEYS.items() if not key.sentences}
    elsewhere = {"decks", "min_bet", "max_bet", "side_bets", "side_odds"}
    assert unspoken - elsewhere == {"reshuffle_at", "deal_order", "settle", "seats", "stake"}
