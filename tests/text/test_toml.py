"""Plans, rules files and settings share one reader."""

import pytest

from upcard import Rules, UnreadableError
from upcard.formats.plan_file import plan_in, read_plan
from upcard.strategy.plan import BetStep
from upcard.text.toml import read_settings
from upcard.videocart.keymap import load_keymap

PLAN = "version = 1\nbankroll = 20000\n"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a = {b = 1, c = {d = 'x'}}", {"a.b": 1, "a.c.d": "x"}),
        ("a = [\n  'x]',  # one ]\n  \"y\",\n]\nb = 2", {"a": ["x]", "y"], "b": 2}),
        ('a = """\nx = 1\n[y]\n"""\nb = 2', {"a": "x = 1\n[y]\n", "b": 2}),
        ('a = """x \\ y"""', {"a": "x \\ y"}),
        ("a = \u2018\u2018\u2018\nx\u2019\u2019\u2019", {"a": "x"}),
        ("a = “““\nx\n”””", {"a": "x\n"}),
        ('a = "# \\" = ["\nb = 2', {"a": '# " = [', "b": 2}),
        ("Rounds Per-Hour = 1,000  # it's [fast", {"rounds_per_hour": "1,000"}),
        ("a = Jo's [place\nb = 2", {"a": "Jo's [place", "b": 2}),
        ("a = [“x”, \u2018y\u2019]\nb\u00a0= −1", {"a": ["x", "y"], "b": -1}),
        ("```toml\r\n[21+3]\r\n+1 = true\r\n```", {"21+3.+1": True}),
        ("[a]\nb = 1\n[c]\n[a]\nd = 2", {"a.b": 1, "a.d": 2}),
        ("a = 10.000\nb = 10.00", {"a": "10.000", "b": 10}),
    ],
)
def test_toml_and_what_people_type_for_it(text, values):
    assert {".".join(setting.path): setting.value for setting in read_settings(text)} == values


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = [1,\n2", "never closed"),
        ("a = {b = two words}", "not a setting"),
        ('title = "Mine" decks = 2', "not a setting"),
        ("[a", "not a setting"),
        ("a = [[1]]", "only words and numbers"),
    ],
)
def test_a_fault_names_its_line(text, cause):
    with pytest.raises(UnreadableError, match=f"^Line 4: .*{cause}"):
        read_settings(f"z = '''\n'''\n# note\n{text}")


@pytest.mark.parametrize(
    "bets",
    [
        'bets = {below = 10, 4 = "2 x 100"}',
        "bets.below = 10\nbets.4 = 2 x 100",
        "[“bets”]\n“below” = $10\n4+ = “2 × 100”",
    ],
)
def test_a_plans_bets_in_any_spelling(bets):
    assert plan_in(PLAN + bets, "plan").steps == (BetStep(-50, 10), BetStep(4, 100, 2))


def test_a_plans_plays_may_be_a_list():
    text = PLAN + "[bets]\n1 = 10\n[indices]\nplays = [\n'16 v T: stand at 0',\n'15 v T: stand at 4',\n]"
    assert [index.counts[0] for index in plan_in(text, "plan").indices] == [0, 4]
    with pytest.raises(UnreadableError, match="Line 8: hard 15 cannot split"):
        plan_in(text.replace("stand at 4", "split at 4"), "plan")


@pytest.mark.parametrize(
    ("typed", "title"), [('"The “Strip”"', "The “Strip”"), ("“Jo\u2019s”", "Jo's"), ("My table", "My table")]
)
def test_a_title_keeps_its_own_quotes(tmp_path, typed, title):
    text = f"title\u00a0= {typed}\nmax_bet = 2,000\ndouble = “9–11”"
    (tmp_path / "r.toml").write_text(text, encoding="cp1252")
    rules = Rules.load(tmp_path / "r.toml")
    assert (rules.title, rules) == (title, Rules(max_bet=2000, double="9-11"))
    assert plan_in(f"{PLAN}bets.1 = 10\n[rules]\ntitle = {typed}", "plan").rules.title == title


HUGE = {
    "blank lines": "\n" * 300_000,
    "a long name": "a." * 20_000 + "a = 1",
    "a long heading": "[" + "a." * 20_000 + "a]",
    "a long name in a table": "a = {" + '"a".' * 20_000 + "a = 1}",
    "a deep name": "a." * 2_000 + "a = 1",
    "hexadecimal digits": "decks=0x" + "f" * 4_000,
    "binary digits in a list": "side_bets = [0b" + "1" * 20_000 + "]",
    "many settings": "".join(f"a{number} = 1\n" for number in range(5_000)),
    "a long list": "a = [" + "1," * 400_000 + "]",
}


@pytest.mark.parametrize(
    "read", [Rules.load, read_plan, lambda _: load_keymap()], ids=["rules", "plan", "keys"]
)
@pytest.mark.parametrize("name", HUGE)
def test_every_reader_has_the_same_limits(home, read, name):
    home.mkdir(parents=True, exist_ok=True)
    (home / "settings.toml").write_text(f"{HUGE[name]}\n{PLAN}[bets]\n1 = 10")
    with pytest.raises(UnreadableError, match="over the limit"):
        read(home / "settings.toml")


@pytest.mark.parametrize("plays", ["16 v T: stand at 0\n" * 2_001, "at " * 60_000], ids=["many", "long"])
def test_a_plan_holds_only_so_many_plays(plays):
    with pytest.raises(UnreadableError, match="Line 4: the plays are over the limit"):
        plan_in(f"{PLAN}bets.1 = 10\nindices.plays = '''{plays}'''", "plan")


@pytest.mark.parametrize("comment", ["see below \\", "see below \\  ", r"from C:\notes\tables", r"\u1"])
def test_a_backslash_in_a_comment_takes_no_play_with_it(comment):
    plays = f"16 v T: stand at 0  # {comment}\n# {comment}\n12 v 3: stand at +2\n"
    plan = plan_in(f'{PLAN}bets.1 = 10\n[indices]\nplays = """\n{plays}"""', "plan")
    assert [index.cell.row.number for index in plan.indices] == [16, 12]
