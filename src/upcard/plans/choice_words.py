"""The choices around a plan, in words: its neighbours, its remedies, and what it assumes."""

from upcard.plans.model import Appraisal, Remedy, Rung
from upcard.plans.words import (
    bet_words,
    chance_words,
    company_words,
    dealt_words,
    money,
    outcome_words,
    win_words,
)
from upcard.strategy.counting import count_text

LADDER_TITLE = "More risk, or less"
LADDER_HEADINGS = ("Bets", "Win/hour", "Risk")
REMEDIES_TITLE = "What would work"


def ladder_cells(rung: Rung) -> tuple[str, str, str]:
    """Under `LADDER_HEADINGS`."""
    bets = ", ".join(bet_words(step) for step in rung.plan.steps if step.bet)
    return bets, win_words(rung.win), chance_words(rung.risk)


def risk_text(risk: float) -> str:
    """As it would be typed."""
    return f"{100 * risk:.4g}%"


def remedy_name(remedy: Remedy) -> str:
    match remedy.setting:
        case "min_bet":
            return f"A table minimum of {remedy.value:,}"
        case "enter_at":
            return f"Back-counting, with no bet until {count_text(remedy.value)}"
    return f"A bankroll of {remedy.value:,}"


def remedy_words(remedy: Remedy) -> str:
    return f"{remedy_name(remedy)}: {outcome_words(remedy)}."


def caveats(found: Appraisal) -> list[str]:
    """What flatters the plan, and what each play left out costs."""
    costs = [
        f"Leaving out {play} {'costs' if cost >= 0 else 'saves'} about {money(abs(cost))} an hour, "
        "by the solver's estimate."
        for play, cost in found.left_out.items()
    ]
    return [*_evening_words(found), *costs]


def _evening_words(found: Appraisal) -> list[str]:
    if not found.evening:
        return []
    plan, evening = found.plan, found.evening.plan
    # Each is what the plan assumes, and what is ordinary.
    changes = []
    if evening.seats != plan.seats:
        company = f"{company_words(evening)} and {evening.rounds_per_hour:,} rounds an hour"
        changes.append((f"only {company_words(plan)}" if plan.seats > 1 else company_words(plan), company))
    if evening.rules != plan.rules:
        changes.append((f"a deep cut ({dealt_words(plan.rules)})", dealt_words(evening.rules)))
    if evening.counting != plan.counting:
        changes.append(("judging the decks left exactly", "the decks judged to a half"))
    assumed, ordinary = ("; ".join(words) for words in zip(*changes, strict=True))
    return [
        f"What flatters this plan: {assumed}. On an ordinary evening ({ordinary}), "
        f"the same bets make {outcome_words(found.evening)}."
    ]
