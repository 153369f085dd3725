"""A challenge in words: what it is, how it came out, and the lines to send to a friend."""

from decimal import Decimal
from urllib.parse import urlencode

from upcard.challenge.marking import Result
from upcard.challenge.model import ROUNDS, flat_bet
from upcard.coach.model import DOING, cost_text
from upcard.rules import PRESETS, Rules, chips_text
from upcard.rules.titles import changed_keys, nearest_preset
from upcard.table.words.match import accuracy_text
from upcard.text.commands import command_line
from upcard.text.grammar import plural

ALONE = "A challenge is played alone."
NO_HINTS = "There are no hints in a challenge. The coach goes over it at the end."
OVER = f"That was all {ROUNDS} rounds."
PRACTICE = "This was practice. Your first try is the one that counts."
ABOUT = (
    f"{ROUNDS} set rounds, the same for everyone who has the code. Today's date is a new code each day. "
    "Each round has its own shuffle, and your draws never change the dealer's. At the end you are compared "
    "with the strategy chart, played on the same cards. Your first try is the one that counts, and your "
    "chips at the table are left alone."
)
_SQUARES = 10


def opening(rules: Rules) -> str:
    return f"{ROUNDS} set rounds at {flat_bet(rules):,} a round, with no hints. Can you match the chart?"


def result_rows(result: Result, streak: int) -> list[tuple[str, str]]:
    rows = [
        ("You", _chips(result.net)),
        ("The chart", _chips(result.chart_net)),
        ("Accuracy", accuracy_text(result.right, result.decisions)),
    ]
    return [*rows, ("Streak", plural(streak, "day"))] if streak else rows


def verdict(result: Result) -> str:
    """Luck is not mistaken for skill."""
    standing = f"You finished {_against_the_chart(result)}, on the same cards."
    if result.net > result.chart_net and result.costliest:
        return f"{standing} That was luck: in the long run the chart's moves win more."
    return standing


def mistake_words(result: Result) -> str:
    if not (worst := result.costliest):
        return "You made no mistake."
    return (
        f"Your costliest mistake was in round {worst.round}: {DOING[worst.move]} ({worst.situation}), where "
        f"the chart says {worst.advised}. On average that costs {cost_text(worst.cost)}."
    )


def share_lines(table: Rules, code: str, result: Result, streak: int) -> list[str]:
    """They give away no card, no round and not even whether the cards were good."""
    right, decisions = (result.right, result.decisions) if result.decisions else (1, 1)
    filled = _SQUARES * right // decisions
    lines = [
        f"Upcard challenge {code}, {table.title}",
        f"{'■' * filled}{'□' * (_SQUARES - filled)} {100 * right // decisions}% accurate",
        _against_the_chart(result).capitalize(),
    ]
    return [*lines, f"Streak: {streak} days"] if streak > 1 else lines


def command(table: Rules, code: str) -> str:
    """One that opens the same challenge on any computer."""
    preset, changes = _as_a_preset(table)
    flags = [] if preset == "classic" else ["--rules", preset]
    return command_line("upcard", "challenge", code, *flags, *(x for it in changes for x in ("--set", it)))


def link(table: Rules, code: str) -> str:
    """The same, relative to the page."""
    preset, changes = _as_a_preset(table)
    return "#challenge?" + urlencode({"code": code, "table": preset, "set": changes}, doseq=True)


def _as_a_preset(table: Rules) -> tuple[str, list[str]]:
    """A friend has none of our named tables or files, so a table is given as a preset and its changes."""
    nearest, values = nearest_preset(table), table.to_dict()
    name = next(name for name, preset in PRESETS.items() if preset.title == nearest.title)
    return name, [f"{key.name}={str(values[key.name]).lower()}" for key in changed_keys(nearest, table)]


def _against_the_chart(result: Result) -> str:
    if not (lead := result.net - result.chart_net):
        return "level with the chart"
    return f"{chips_text(abs(lead))} chips {'ahead of' if lead > 0 else 'behind'} the chart"


def _chips(net: Decimal) -> str:
    return f"{chips_text(net, signed=True)} chips"
