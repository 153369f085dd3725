"""What is said to a counter of their counts, bets and plays, at the table and in a review."""

from collections.abc import Mapping, Sequence

from upcard.coach.model import DOING
from upcard.counting.findings import Miscount, PlanReview
from upcard.counting.model import BetMark, Check, PlayMark, Reading, Skill, situation_of
from upcard.engine import TableView
from upcard.plans.words import bets_words, plan_title, ramp_words, side_count_words, step_text
from upcard.rules import DECK_SIZE, Move
from upcard.rules.cards import RANKS
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import count_text
from upcard.strategy.plan import BetStep, Plan
from upcard.strategy.plays import how_to_read, play_lines, play_words
from upcard.strategy.strategy import Strategy
from upcard.table.tray import decks_text
from upcard.text.grammar import plural

GRADING = (
    "Bets, plays and insurance are judged by your plan, allowing for a small error in the decks left. "
    "You are asked for the running count now and then, and whenever a miscount might explain what you did."
)
FIRST_CLEAN_SHOE = "Your first clean shoe: no wrong count, bet or play from shuffle to shuffle."
LEAVING = "Sit out when the count says to leave. You see that round dealt, and then join a fresh shoe."
SHOE_SPOILT = "This shoe is no longer a clean one. The next shuffle starts a fresh try."
FIXED_SEATS = "The plan sets who sits at this table."
_TALLIED = {Skill.COUNTING: "Counts", Skill.BETTING: "bets", Skill.PLAYING: "plays"}

_ROUNDINGS = {"floor": "rounded down", "nearest": "to the nearest", "truncate": "with any fraction dropped"}

SKILL_HEADINGS = ("Skill", "Right", "Chips lost", "An hour")
BET_HABITS_LISTED = 3
MISCOUNTS_LISTED = 5
# Under this many rounds, one fault more or less moves the hourly figure a long way.
ROUNDS_TO_TRUST = 300
_JUDGED = {Skill.COUNTING: "count", Skill.BETTING: "bet", Skill.PLAYING: "play"}


def briefing(plan: Plan) -> str:
    return f"Count {keeping_words(plan.counting)}. {bets_words(plan)}"


def plan_sections(plan: Plan, strategy: Strategy) -> list[tuple[str, str]]:
    """The plan as a card to look at."""
    bets = ramp_words(plan)
    lines = [*map(str, play_lines(plan.rules, strategy)), how_to_read(plan.rules)]
    plays = "\n".join(lines) if plan.indices else "Follow the chart at every count. Never insure."
    return [
        ("Count", f"{keeping_words(plan.counting)}."),
        ("Bets", bets[0].upper() + bets[1:]),
        *([("Leaving", LEAVING)] if plan.walk is not None else []),
        ("Grading", GRADING),
        ("Plays", plays),
    ]


def count_now_words(running: float, view: TableView) -> str:
    """The last round's cards stay on the felt, and must not be counted twice."""
    on_show = view.dealer and sum(view.unseen) < view.rules.shoe_size
    return f"{'With the cards on show, the' if on_show else 'The'} running count is {count_text(running)}."


def aces_words(seen: int | None) -> str:
    """To follow a sentence. Empty where aces are not counted apart."""
    return "" if seen is None else f" Aces seen: {seen}."


def new_shoe_words(start: float, *, has_walked: bool = False) -> str:
    return f"{'You walk to a fresh' if has_walked else 'A new'} shoe: count from {count_text(start)}."


def refilled_words(running: float) -> str:
    return f"The discards came back in mid-round. Count on from {count_text(running)}."


def hint_words(strategy: Strategy, view: TableView) -> str:
    return f"The plan for {situation_of(view)}: {play_words(strategy, view)}."


def score_words(tallies: Mapping[Skill, tuple[int, int]]) -> str:
    """From how many of each were judged, and how many were wrong."""
    return " · ".join(
        f"{_TALLIED[skill]} {judged - wrong:,}/{judged:,}" for skill, (judged, wrong) in tallies.items()
    )


def count_question(*, shuffled: bool) -> str:
    return "What was the running count before the shuffle?" if shuffled else "What is the running count?"


def check_verdict(check: Check, running: float, *, shuffled: bool) -> str:
    truth = f"running count {'was' if shuffled else 'is'} {count_text(running)}"
    if check.is_right:
        return f"Right: the {truth}."
    instead = "" if check.slip is None else f", not {count_text(running + check.slip)}"
    return f"The {truth}{instead}." + (" Carry on from there." if not shuffled else "")


def bet_verdict(mark: BetMark) -> str:
    """While the count is still the player's to keep, a verdict must not give it away."""
    made = f"Betting {bets_text(mark.bets)}" if mark.bets else "Sitting out"
    planned = f"bets {bets_text(mark.planned)}" if mark.planned else "sits out"
    if mark.charge is Skill.COUNTING:
        return f"{made} was caused by a wrong count. At the right count, the plan {planned}."
    if not mark.count_is_out:
        return f"{made} is not in the plan at any count."
    return f"{made} was off the plan, which {planned}: before the deal, {_working(mark.reading)}."


def play_verdict(mark: PlayMark, strategy: Strategy) -> str:
    made = DOING[mark.move].capitalize()
    if mark.move is not Move.INSURE:
        made += f" ({situation_of(mark.view)})"
    if mark.charge is Skill.COUNTING:
        return f"{made} was caused by a wrong count. At the right count, the plan says {mark.planned}."
    here = f" Here {_working(mark.reading)}." if mark.in_doubt else ""
    return f"{made} was off the plan: {play_words(strategy, mark.view)}.{here}"


def bet_recalled(mark: BetMark) -> str:
    """For a round that is gone over afterwards, when the count is no secret."""
    if mark.charge:
        return bet_verdict(mark._replace(count_is_out=True))
    made = f"Betting {bets_text(mark.bets)}" if mark.bets else "Sitting out"
    return f"{made} was {_right(mark.bets == mark.planned)}: before the deal, {_working(mark.reading)}."


def play_recalled(mark: PlayMark, strategy: Strategy) -> str:
    if mark.charge:
        return play_verdict(mark, strategy)
    rule = play_words(strategy, mark.view)
    return f"That was {_right(mark.move is mark.planned)}: {rule}. Here {_working(mark.reading)}."


def check_recalled(check: Check, running: float) -> str:
    given = "had lost it" if check.slip is None else f"said {count_text(running + check.slip)}"
    return f"The running count was {count_text(running)}, and you {given}."


def bets_text(bets: Sequence[int]) -> str:
    return step_text(BetStep(0, bets[0], len(bets)))


def keeping_words(keeping: CountKeeping) -> str:
    goes_by = "running count" if keeping.system.imbalance else f"true count, {_ROUNDINGS[keeping.rounding]}"
    aces = f". {side_count_words(keeping).removesuffix('.')}" if keeping.side_count else ""
    return f"{keeping.system.name} ({keeping.system.tags_text().replace('  ', ' ')}), by the {goes_by}{aces}"


def count_working(keeping: CountKeeping, running: float, unseen: int, aces_unseen: int | None = None) -> str:
    """Such as `running +9 with 2.9 decks left is true +3`. Given `aces_unseen`, it is for a bet."""
    if aces_unseen is not None:
        usual, count = unseen / len(RANKS), keeping.judge(running, unseen, aces_unseen)
        aces = f"{plural(aces_unseen, 'ace')} to come where {usual:.1f} is usual"
        left = decks_text(round(unseen / DECK_SIZE, 1))
        return (
            f"running {count_text(running)}, with {left} left and {aces}, is {count_text(count)} for the bet"
        )
    if keeping.system.imbalance:
        return f"the running count was {count_text(running)}"
    left, true = decks_text(round(unseen / DECK_SIZE, 1)), keeping.judge(running, unseen)
    return f"running {count_text(running)} with {left} left is true {count_text(true)}"


def plan_heading(found: PlanReview) -> str:
    watched = f", {found.watched:,} sat out" if found.watched else ""
    return f"{found.player} at {plan_title(found.plan)}: {plural(found.rounds, 'round')}{watched}"


def skill_rows(found: PlanReview) -> list[tuple[str, str, str, str]]:
    """Under `SKILL_HEADINGS`."""
    return [
        (
            skill.capitalize(),
            f"{score.judged - score.wrong:,} of {plural(score.judged + score.miscounted, _JUDGED[skill])}",
            f"{score.cost:,.2f}",
            f"{score.cost_per_hour:,.2f}",
        )
        for skill, score in found.skills.items()
    ]


def hourly_words(found: PlanReview) -> str:
    own, planned = _wins(found.win_per_hour), _wins(found.plan_win_per_hour)
    rough = " So few rounds make that a rough figure." if found.rounds < ROUNDS_TO_TRUST else ""
    if own == planned:
        return f"At your accuracy the plan {own} an hour, as it does played perfectly.{rough}"
    return f"Played perfectly, the plan {planned} an hour. At your accuracy it {own}.{rough}"


def plan_notes(found: PlanReview) -> list[str]:
    notes = list(map(_miscount_words, found.miscounts[:MISCOUNTS_LISTED]))
    if unlisted := found.miscounts[MISCOUNTS_LISTED:]:
        cost = sum(slip.cost for slip in unlisted)
        notes.append(f"And {plural(len(unlisted), 'more wrong count')}: {cost:,.2f} chips.")
    for habit in found.bet_habits[:BET_HABITS_LISTED]:
        made = f"bet {bets_text(habit.bets)}" if habit.bets else "sat out"
        planned = f"bets {bets_text(habit.planned)}" if habit.planned else "sits out"
        notes.append(
            f"You {made} where the plan {planned}: {plural(habit.times, 'time')}, "
            f"{habit.cost:,.2f} chips (round {habit.worst_round})."
        )
    if found.overbets:
        notes.append(
            f"{plural(found.overbets, 'bet')} went over the plan at a winning count. "
            "That costs no chips on average, but raises the risk of going broke."
        )
    if found.skills[Skill.COUNTING].wrong:
        notes.append(
            "A bet or play caused by a wrong count is listed under counting. Here you are told the right "
            "count after each question. In a casino the error would last until the shuffle, and cost more."
        )
    return notes


def _right(is_exact: bool) -> str:
    return "right by the plan" if is_exact else "within a fair reading of the tray"


def _working(reading: Reading) -> str:
    return count_working(reading.keeping, reading.running, reading.unseen, reading.aces_unseen)


def _miscount_words(slip: Miscount) -> str:
    given = "had lost it" if slip.given is None else f"said {count_text(slip.given)}"
    words = f"After round {slip.round} the running count was {count_text(slip.running)}, and you {given}."
    if not slip.faults:
        return words
    faults = "1 bet or play" if slip.faults == 1 else f"{slip.faults} bets or plays"
    return f"{words} {faults} came of that: {slip.cost:,.2f} chips."


def _wins(chips: float) -> str:
    return f"{'loses' if chips < 0 else 'wins'} {abs(chips):,.2f}"
