"""Prices one person's faults against one plan, and finds what they would win by the hour."""

from upcard.coach.advice import priced
from upcard.coach.model import Standard
from upcard.counting.count_edges import count_edges, win_per_hour
from upcard.counting.findings import BetHabit, Miscount, PlanReview
from upcard.counting.model import (
    BetMark,
    Check,
    GradedRound,
    PlayMark,
    Skill,
    mark_bet,
    mark_plays,
    planned_step,
)
from upcard.solver.cached import best_chart
from upcard.strategy.plan import Plan
from upcard.strategy.strategy import Strategy


class PlanReviewer:
    """A fault is never credited: one that happened to be worth more than the plan costs nothing."""

    def __init__(self, plan: Plan, player: str) -> None:
        self._plan, self._edges = plan, count_edges(plan)
        self._strategy = Strategy(best_chart(plan.rules), plan.counting, plan.indices)
        self._found = PlanReview(plan, player, win_per_hour(plan))
        self._habits: dict[tuple[tuple[int, ...], tuple[int, ...]], BetHabit] = {}
        # What the plan's bets were worth at the winning counts met, and how much of that was not bet.
        self._on_offer, self._missed = 0.0, dict.fromkeys(Skill, 0.0)

    def review_bet(self, number: int, graded: GradedRound) -> float:
        """Also takes in any count given. Returns what the round was worth before any fault, in chips."""
        found, mark = self._found, mark_bet(graded)
        found.rounds += 1
        found.watched += not mark.bets
        if graded.after:
            self._review_count(number, graded.running_at_end, graded.after)
        self._judged(Skill.BETTING, mark.charge)
        edge = self._edges[mark.reading.count].edge
        self._on_offer += sum(mark.planned) * max(0.0, edge)
        return sum(mark.bets) * edge + (self._charge_bet(number, graded, mark, edge) if mark.charge else 0.0)

    def review_plays(self, graded: GradedRound) -> list[tuple[PlayMark, float]]:
        """Each of the player's decisions, with its cost."""
        costed = []
        for mark in mark_plays(graded, self._strategy):
            self._judged(Skill.PLAYING, mark.charge)
            self._found.missed_indices += mark.in_doubt
            cost = 0.0
            if mark.charge:
                hint = priced(mark.view, Standard.CARDS)
                cost = max(0.0, hint.values[mark.planned] - hint.values[mark.move]) * hint.bet
                self._charge(mark.charge, cost)
            costed.append((mark, cost))
        return costed

    def findings(self) -> PlanReview:
        """A short sitting meets too many good counts or too few, so bets missed at them go by their share."""
        found, usual = self._found, self._usually_on_offer()
        for skill, score in found.skills.items():
            missed = self._missed[skill]
            a_round = (score.cost - missed) / found.rounds + (missed and missed / self._on_offer * usual)
            score.cost_per_hour = a_round * self._plan.rounds_per_hour
        found.bet_habits = sorted(self._habits.values(), key=lambda habit: (-habit.cost, -habit.times))
        found.miscounts.sort(key=lambda slip: (-slip.cost, -slip.round))
        return found

    def _review_count(self, number: int, running: float, check: Check) -> None:
        self._judged(Skill.COUNTING, None if check.is_right else Skill.COUNTING)
        if not check.is_right:
            given = None if check.slip is None else running + check.slip
            self._found.miscounts.append(Miscount(number, running, given))

    def _charge(self, skill: Skill, cost: float, *, given_before: int | None = None) -> None:
        """A fault of counting is put down to the latest wrong count, or the latest before a round."""
        self._found.skills[skill].cost += cost
        slips = [slip for slip in self._found.miscounts[-2:] if slip.round != given_before]
        if skill is Skill.COUNTING and slips:
            slips[-1].faults += 1
            slips[-1].cost += cost

    def _charge_bet(self, number: int, graded: GradedRound, mark: BetMark, edge: float) -> float:
        assert mark.charge
        shortfall = (sum(mark.planned) - sum(mark.bets)) * edge
        cost = max(0.0, shortfall)
        self._charge(mark.charge, cost, given_before=number if graded.before else None)
        self._missed[mark.charge] += cost if edge > 0 else 0
        self._found.overbets += shortfall < 0 < edge
        if mark.charge is Skill.BETTING:
            key = (mark.bets, mark.planned)
            self._habits.setdefault(key, BetHabit(*key)).add(cost, number)
        return cost

    def _usually_on_offer(self) -> float:
        """In an average round. Where a back-counter may be playing or watching, each is taken as half."""
        worth = 0.0
        for count, (frequency, edge) in self._edges.items():
            for was_playing in (False, True):
                step = planned_step(self._plan, count, was_playing=was_playing)
                worth += frequency / 2 * step.bet * step.hands * max(0.0, edge)
        return worth

    def _judged(self, skill: Skill, charge: Skill | None) -> None:
        score = self._found.skills[skill]
        if charge in (None, skill):
            score.judged += 1
            score.wrong += charge is skill
        else:
            score.miscounted += 1
