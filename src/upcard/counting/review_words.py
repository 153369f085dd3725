"""A counter's review in words."""

from upcard.counting.model import Skill
from upcard.counting.words import bets_text, plan_title
from upcard.review.model import Miscount, PlanReview
from upcard.strategy.counting import count_text
from upcard.text.grammar import plural

SKILL_HEADINGS = ("Skill", "Right", "Chips lost", "An hour")
BET_HABITS_LISTED = 3
MISCOUNTS_LISTED = 5
# Under this many rounds, one fault more or less moves the hourly figure a long way.
ROUNDS_TO_TRUST = 300
_JUDGED = {Skill.COUNTING: "count", Skill.BETTING: "bet", Skill.PLAYING: "play"}


def plan_heading(found: PlanReview) -> str:
    watched = f", {found.watched:,} sat out" * bool(found.watched)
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
    rough = " So few rounds make that a rough figure." * (found.rounds < ROUNDS_TO_TRUST)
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
            "A bet or play that came of a wrong count is not right, but its cost goes under counting. Here "
            "every question puts your count right; left to add up through a shoe, the slips would cost more."
        )
    return notes


def _miscount_words(slip: Miscount) -> str:
    given = "had lost it" if slip.given is None else f"said {count_text(slip.given)}"
    words = f"After round {slip.round} the running count was {count_text(slip.running)}, and you {given}."
    if not slip.faults:
        return words
    faults = "1 bet or play" if slip.faults == 1 else f"{slip.faults} bets or plays"
    return f"{words} {faults} came of that: {slip.cost:,.2f} chips."


def _wins(chips: float) -> str:
    return f"{'loses' if chips < 0 else 'wins'} {abs(chips):,.2f}"
