"""Works out a hint from a view."""

from dataclasses import replace

from upcard.arguments import require
from upcard.coach.causes import Causes, load_causes
from upcard.coach.model import Hint, SideBetHint, Standard
from upcard.coach.words import reason_for
from upcard.engine import TableView
from upcard.errors import IllegalError
from upcard.rules import Move, Question, Rules, pay_tables
from upcard.rules.deck import by_rank, full_census
from upcard.rules.hand import opening_bet
from upcard.solver.analysis import CARDS_IN_A_DEAL, Analysis, best_chart, edge
from upcard.solver.decision import advise
from upcard.solver.results import Odds
from upcard.solver.side_bets import side_bet_values
from upcard.strategy.rows import cell_of


def prepare(rules: Rules) -> None:
    edge(rules)
    best_chart(rules)
    load_causes(rules)


def priced(view: TableView, standard: Standard) -> Hint:
    """A hint with no reasons, which is quicker."""
    return _priced(view, standard, advise(view))


def explain(view: TableView, move: Move | str | None = None) -> str:
    """The coach's advice by the chart, with its reason. Given a `move`, it is set against that one."""
    if not require("view", view, TableView).moves:
        raise IllegalError("No hand is in play. Place a bet first.")
    if move is not None and Move.parse(move) not in view.moves:
        raise IllegalError(f"This hand cannot {move}. Choose from: {', '.join(view.moves)}.")
    hint = hint_for(view, Standard.CHART)
    return hint.why if move is None else hint.why_not(Move.parse(move))


def hint_for(view: TableView, standard: Standard) -> Hint:
    found = advise(view)
    hint, is_insurance = _priced(view, standard, found), view.question is Question.INSURANCE
    causes = None if is_insurance else Causes(view)
    # Insurance is a bet on one card, so a thin shoe leaves it exact.
    rough = "" if found.exact or is_insurance else " (estimated)"

    def explain(better: Move, rivals: list[Move]) -> str:
        reason = f"{reason_for(view, found.ev, better, rivals[0])}{rough}."
        return f"{reason} {causes.against(better, rivals)}".rstrip() if causes else reason

    def advised_over(move: Move) -> str:
        if not hint.is_better(move):
            return explain(hint.advised, [move])
        chart = "the chart never insures" if is_insurance else "so says the chart"
        return f"{chart}, though this time {explain(move, [hint.advised])}"

    others = [move for move, _ in hint.ranked if move is not hint.advised]
    against = {move: advised_over(move) for move in others}
    if hint.is_better(found.best):
        reason = against[found.best]
    else:
        reason = explain(hint.advised, others) if others else "it is the only move."
    return replace(hint, reason=reason, against=against)


def _priced(view: TableView, standard: Standard, found: Odds) -> Hint:
    advised = found.best if standard is Standard.CARDS else best_chart(view.rules).move(view)
    is_insurance = view.question is Question.INSURANCE
    situation = "insurance" if is_insurance else str(cell_of(view.rules, view.hand, view.upcard))
    return Hint(found.ev, opening_bet(view.hand), found.best, advised, "", view.seat.name, situation)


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
