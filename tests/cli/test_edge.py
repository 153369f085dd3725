import pytest

from upcard.solver import cached

from helpers import CLASSIC

SIDE_BETS = ("--set", "side_bets=21+3,perfect-pairs,lucky-ladies")


def words(text):
    return " ".join(text.split())


def test_side_bets_are_priced_only_where_they_are_offered(upcard):
    # The published house edges on six decks.
    published = {"21+3": -0.04621, "perfect-pairs": -0.06109, "lucky-ladies": -0.24709}
    assert upcard.json("edge", *SIDE_BETS)["side_bets"] == pytest.approx(published, abs=1e-5)
    # Of 311 other cards 5 pay 25, 6 pay 12 and 12 pay 6: (269 - 288) / 311.
    assert "Perfect Pairs -6.1093% you lose 61.09" in words(upcard.text("edge", *SIDE_BETS))
    assert "Side bet" not in upcard.text("edge")


def test_each_rule_is_priced_against_classic(upcard):
    table = ("--rules", "classic", "--set", "hit_soft_17=true", "--set", "blackjack_pays=1:1", "--explain")
    found = upcard.json("edge", *table)
    changes = {effect["key"]: effect["change"] for effect in found["explain"]}
    # Half a bet less on each blackjack that the dealer does not match.
    even_money = -0.5 * (2 * 24 * 96 / 312 / 311) * (1 - 2 * 23 * 95 / 310 / 309)
    assert changes == {
        "hit_soft_17": pytest.approx(-0.0021, abs=1e-4),
        "blackjack_pays": pytest.approx(even_money),
    }
    shown = words(upcard.text("edge", *table))
    assert "Classic -0.403%" in shown
    assert f"-2.266% {found['ev']:+.3%}" in shown


def test_classic_has_nothing_to_explain(upcard):
    assert upcard.json("edge", "--explain")["explain"] == []
    assert "explain" not in upcard.json("edge")
    assert "no rule that gives or takes" in upcard.text("edge", "--explain")
    assert "full shoe" in upcard.refusal("edge", "--explain", "--shoe", "4,4,4,4,4,4,4,4,4,16")


def test_the_background_job_explains_too():
    _, [effect] = cached.explained_edge.long_job(CLASSIC.replace(surrender="late")).result()
    assert (effect.key, effect.change) == ("surrender", pytest.approx(0.0007, abs=1e-4))
