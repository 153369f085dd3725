"""A table in play, as the page receives it."""

from upcard.counting.plan_table import PlanSession
from upcard.counting.words import FIXED_COMPANY
from upcard.engine.seat import people
from upcard.engine.view import Step, TableView
from upcard.table.bots import Pace, may_answer_during
from upcard.table.offers import Action, Offer
from upcard.table.session import TableSession
from upcard.table.tray import tray_of, tray_words
from upcard.table.words.seats import ABOUT_BOTS, BOTS_LEARNING
from upcard.web.wire import Json, betting_json, frame_json, offers_json, player_json, view_json


def shown_frame_json(session: TableSession, step: Step) -> Json:
    return frame_json(step) | {
        "view": _view(session, step.view),
        "pause": session.bots.pause_after(step),
        "count": session.count_line(step.view),
        "mayAnswer": may_answer_during(step, session.view),
    }


def _bots(session: TableSession) -> Json:
    is_fixed = isinstance(session, PlanSession)
    is_learning = session.bot_count and not session.bots.learn()
    return {
        "count": session.bot_count,
        "most": session.most_bots,
        "pace": session.bots.pace,
        "paces": list(Pace),
        "isFixed": is_fixed,
        "about": FIXED_COMPANY if is_fixed else ABOUT_BOTS,
        "notice": BOTS_LEARNING if is_learning and not session.view.in_round else "",
    }


def state_json(session: TableSession) -> Json:
    view, rules = session.view, session.rules
    return {
        "revision": session.slot.revision,
        "table": session.slot.key,
        "view": _view(session, view),
        "question": session.question,
        "count": session.count_line(view),
        "offers": offers_json([_relabelled(session, offer) for offer in session.offers()]),
        "bet": betting_json(session.betting),
        "sideBets": {name: betting_json(betting) for name, betting in session.side_limits.items()},
        "away": [player_json(seat) for seat in view.away],
        "freeName": session.free_name() if len(people(view.seats)) < rules.seats else None,
        "bots": _bots(session),
        "grading": _grading(session) if isinstance(session, PlanSession) else None,
        "warning": session.slot.warning,
    }


def _view(session: TableSession, view: TableView) -> Json:
    """A counter has the tray to judge, and is not told how many cards are left."""
    drawn = view_json(view)
    if isinstance(session, PlanSession):
        tray = tray_of(view)
        drawn["tray"] = {"cards": tray.cards, "capacity": tray.capacity, "words": tray_words(tray)}
        del drawn["cardsLeft"]
    return drawn


def _relabelled(session: TableSession, offer: Offer) -> Offer:
    if isinstance(session, PlanSession) and session.hands > 1 and offer.action is Action.BET:
        return offer._replace(label=f"{offer.label} ×{session.hands}")
    return offer


def _grading(session: PlanSession) -> Json:
    verdicts = [{"text": text, "isMistake": is_mistake} for text, is_mistake in session.grader.verdicts]
    return {"score": session.grader.score, "verdicts": verdicts}
