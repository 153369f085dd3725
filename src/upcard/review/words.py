"""A review in words."""

from upcard.coach.model import Standard
from upcard.review.model import Review
from upcard.text.grammar import plural

HABITS_LISTED = 8


def review_heading(found: Review, standard: Standard) -> str:
    measure = "the chart" if standard is Standard.CHART else "best play by the cards left"
    if found.plans:
        is_all_planned = found.rounds == sum(each.rounds - each.watched for each in found.plans)
        measure = "your plan" if is_all_planned else f"{measure}, or your plan where you had one"
    return f"Your latest {plural(found.rounds, 'round')}, against {measure}"


def accuracy_words(found: Review) -> str:
    """Empty if there was nothing to decide."""
    if found.accuracy is None:
        return ""
    what = "Accuracy of plays" if found.plans else "Accuracy"
    return f"{what} {found.accuracy:.1%}: {found.mistakes:,} wrong in {plural(found.decisions, 'decision')}."


def result_parts(found: Review) -> dict[str, float]:
    """Where the result came from, in chips that add up to it."""
    parts = {"The game's edge": found.expected, "Mistakes": 0 - found.given_away}
    if found.plans:
        parts = {"The edge at the counts met": found.expected}
        parts |= {f"{skill.capitalize()} faults": 0 - cost for skill, cost in found.plan_costs.items()}
        if others := round(found.given_away - sum(found.plan_costs.values()), 9):
            parts["Mistakes at other tables"] = -others
    parts["Luck"] = found.luck
    if found.side_staked:
        parts[f"Side bets' edge, on {found.side_staked:,} staked"] = found.side_expected
        parts["Side bets' luck"] = float(found.side_net) - found.side_expected
    if found.abandoned:
        parts["Hands abandoned"] = float(found.abandoned)
    return parts
