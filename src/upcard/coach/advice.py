"""Works out a hint from a view."""

from upcard.coach.reasons import reason_for
from upcard.coach.verdict import Hint, SideBetHint, Standard
from upcard.engine.view import TableView
from upcard.errors import IllegalError
from upcard.rules.deck import by_rank, full_census
from upcard.rules.hand import Question, opening_bet
from upcard.rules.side_bets import pay_tables
from upcard.solver.analysis import CARDS_IN_A_DEAL, Analysis, best_chart
from upcard.solver.decision import advise
from upcard.solver.side_bets import side_bet_values
from upcard.strategy.rows import cell_of


def hint_for(view: TableView, standard: Standard) -> Hint:
    found = advise(view)
    advised = found.best if standard is Standard.CARDS else best_chart(view.rules).move(view)
    is_insurance = view.question is Question.INSURANCE
    # Insurance is a bet on one card, so a thin shoe leaves it exact.
    reason = reason_for(view, found, advised) + " (estimated)" * (not found.exact and not is_insurance)
    situation = "insurance" if is_insurance else str(cell_of(view.rules, view.hand, view.upcard))
    return Hint(found.ev, opening_bet(view.hand), found.best, advised, reason, view.seat.name, situation)


def side_bet_hint(view: TableView) -> SideBetHint:
    """The side bets and the hand itself, priced for the coming round by the cards left."""
    if view.in_round or not pay_tables(view.rules):
        raise IllegalError("Side bets are priced before the deal, at a table that offers them.")
    cards = view.unseen_cards
    if sum(cards) < CARDS_IN_A_DEAL:  # The discards will be shuffled back in.
        cards = full_census(view.rules)
    analysis = Analysis(view.rules, by_rank(cards), cards)
    values = side_bet_values(view.rules, by_rank(cards), cards)
    return SideBetHint(values, analysis.best_value(), analysis.exact)
