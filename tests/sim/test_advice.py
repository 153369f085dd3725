"""What `sim` advises is right when followed, and it says when an option does nothing."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from upcard import Rules, simulate

from helpers import CASES, CLASSIC

RAMP = "1:2,2:4,3:8,4:12"


def shell_words(line):
    echo = f'"{sys.executable}" -c "import json, sys; print(json.dumps(sys.argv[1:]))"'
    return json.loads(subprocess.check_output(f"{echo} {line}", shell=True))


def run(upcard, *args):
    code, out, err = upcard.call("sim", *args)
    assert code == 0, err
    return out, err


def advice_in(text):
    return shell_words(re.search(r"--\w+=\S+", text)[0])


@pytest.mark.soak
@pytest.mark.parametrize(
    "args",
    [
        ["--bets=-50:0,1:2,2:4", "--rounds=1e7", "--seed=1"],
        ["--sit-out-below=1", "--rounds=1e7", "--seed=1", "--spread=8"],
        ["--bets=-3:0,0:1", "--rounds=1e7", "--rules=downtown"],
        ["--count=ko", "--sit-out-below=-8", "--precision=0.0002", "--seed=1"],
        [
            "--count=-1 1 1 1 1 1 0 0 0 -1",
            "--set=blackjack_pays=2:1",
            "--rounds=1e6",
            "--strategy=it's mine.csv",
        ],
    ],
)
def test_the_suggested_ramp_gives_the_printed_figures_when_pasted(upcard, args, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(CASES / "charts" / "grid.csv", "it's mine.csv")
    shown, _ = run(upcard, *args)
    win_rate, score, bankroll = re.search(
        r"wins (\S+) units per 100 \(SCORE (\S+)\)\. Its bets are full Kelly for a bankroll of (\S+)",
        " ".join(shown.split()),
    ).groups()
    program, command, *words = shell_words(
        re.search("To simulate that ramp on the same shoes: (.*)", shown)[1]
    )
    assert (program, command) == ("upcard", "sim")
    assert advice_in(shown[shown.index("Kelly ramp") :]) == words[-1:]
    got = json.loads(run(upcard, *words, "--json")[0])
    assert (f"{got['win_rate']:.2f}", f"{got['score']:.1f}") == (win_rate, score)
    assert got["risk_of_ruin"] ** (float(bankroll.replace(",", "")) / 1000) == pytest.approx(0.135, abs=0.005)


@pytest.mark.slow
def test_the_suggested_ramp_holds_on_other_shoes_and_beats_a_guess():
    kelly = simulate(CLASSIC, 3 * 10**7, seed=1, count="hi-lo").kelly(8)
    followed, guessed = (
        simulate(CLASSIC, 10**8, seed=2, bets=bets) for bets in (kelly.ramp, "1:2,2:3,3:4,7:8")
    )
    assert max(row.units for row in followed.by_count) == 8
    assert followed.win_rate == pytest.approx(kelly.win_rate, rel=0.2)
    assert followed.score > guessed.score


@pytest.mark.soak
@pytest.mark.parametrize("rounds", [1, 20, 10**3, 10**5, 3 * 10**5])
def test_a_short_run_gives_no_verdict_on_bets(rounds):
    for seed in range(12):
        advice = simulate(CLASSIC, rounds, seed=seed, count="hi-lo").bet_advice()
        assert advice.kelly is None
        assert advice.rounds_needed > rounds


@pytest.mark.slow
@pytest.mark.parametrize("rounds", ["1e5", "2e6"])
def test_the_rounds_said_to_be_needed_give_a_verdict(upcard, rounds):
    args = ("--count=hi-lo", "--seed=2")
    shown, _ = run(upcard, *args, f"--rounds={rounds}")
    assert "No ramp" not in shown
    assert upcard.json("sim", *args, f"--rounds={rounds}")["kelly"] is None
    assert "Kelly ramp" in run(upcard, *args, *advice_in(shown[shown.index("A verdict takes") :]))[0]


def test_a_game_that_no_ramp_beats_is_called_so(upcard):
    assert "No ramp from 1 to 12" in run(upcard, "--count=hi-lo", "--set=blackjack_pays=1:1", "--seed=1")[0]


def test_a_short_run_says_how_long_one_takes_to_tell_whether_it_wins(upcard):
    shown, _ = run(upcard, "--rounds=10,000", "--seed=1")
    assert ("Too few rounds" in shown, "an edge of 0.1%" in shown) == (True, True)
    low, high = upcard.json("sim", "--seed=1", *advice_in(shown))["interval"]
    assert 0.0005 < (high - low) / 2 < 0.0011


def indices_used(rules, *names):
    told = []
    return simulate(rules, 1, indices=names, tell=told.append).setup.indices, " ".join(told)


def test_the_books_indices_stay_whole_at_the_table_that_they_are_for():
    used, told = indices_used(CLASSIC, "illustrious-18")
    assert (len(used), told) == (18, "")
    used, told = indices_used(Rules.preset("atlantic-city"), "illustrious-18", "fab-4")
    assert (len(used), told) == (22, "")


@pytest.mark.slow
def test_with_no_peek_nothing_is_doubled_against_a_ten_or_an_ace():
    european = Rules.preset("european")
    used, told = indices_used(european, "illustrious-18")
    assert len(used) == 15
    for play in ("10 against T", "10 against A", "11 against A"):
        assert (play in told, play in " ".join(used)) == (True, False)
    found = simulate(european, 10**8, seed=1, bets=RAMP, indices="illustrious-18", tell=print)
    assert found.win_rate == pytest.approx(1.02, abs=0.13)


def test_where_the_dealer_hits_soft_17_eleven_doubles_against_an_ace_at_a_level_count():
    used, told = indices_used(Rules.preset("downtown"), "illustrious-18")
    [eleven] = [index for index in used if "11 against A" in index]
    assert re.fullmatch(r"double hard 11 against A at -[1-3] and up", eleven)
    assert "hard 11 against A loses" in told


def test_a_players_own_index_is_played_though_it_loses_and_overrides_the_book(tmp_path):
    (tmp_path / "mine.csv").write_text("11,A,1,double\n16,T,2,stand")
    used, told = indices_used(Rules.preset("european"), "illustrious-18", tmp_path / "mine.csv")
    assert {"double hard 11 against A at +1 and up", "stand hard 16 against T at +2 and up"} <= set(used)
    assert "overrides the earlier stand hard 16 against T at 0 and up" in told


@pytest.mark.soak
@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--indices=fab-4"], "fab-4 does nothing: this table offers no surrender"),
        (["--indices=i18", "--set=insurance=false"], "offers no insurance: insure at +3"),
        (["--indices=i18", "--set=double=10-11"], "double hard 9 against 2"),
        (["--rules=uptime", "--rules=european"], "european"),
        (["--bets=1:2", "--bets=1:3"], "1:3"),
        (["--bets=1:25,2:50,4:100"], "looks like money"),
        (["--bets=0:10,1:24"], "looks like money"),
        (["--bets=1:2", "--fresh-shoe"], "the ramp does nothing"),
        (["--bets=1:2,45:8"], "steps from 45 up did nothing"),
        (["--bets=0:2,3:4", "--sit-out-below=2"], "overrides the ramp"),
        (["--rounding=nearest"], "Nothing is counted"),
        (["--spread=4"], "--spread does nothing"),
        (["--count=ko", "--deck-estimate=half"], "deck estimate does nothing"),
        (["--count=ko", "--rounding=truncate"], "rounding does nothing"),
        (["--fresh-shoe", "--set=reshuffle_at=100"], "overrides the table's cut"),
        (["--set=max_bet=10"], "no table limit"),
        (["--precision=0.00001"], "ran out before the precision"),
    ],
)
def test_an_option_that_does_nothing_or_is_overridden_is_named(upcard, args, words):
    out, err = run(upcard, "--rounds=1e4", "--seed=1", "--json", *args)
    assert words in err
    assert json.loads(out)["rounds"] == 10**4


def test_a_ramp_in_money_is_offered_in_units(upcard):
    _, err = run(upcard, "--rounds=1e4", "--bets=1:25,2:50,4:100")
    assert advice_in(err) == ["--bets=1:1,2:2,4:4"]


def test_the_report_names_the_cut_seats_ramp_and_indices(upcard):
    shown, _ = run(upcard, "--rounds=1e4", "--seats=3", "--bets=2:4", "--sit-out-below=0", "--indices=i18")
    for words in (
        "cut at 78 left (75% dealt)",
        "3, and you have the last",
        "-50:0,0:1,2:4",
        "insure from +3",
    ):
        assert words in shown
