"""What each screen is sent. It all starts from views and scenes, so no hole card or shoe can be in it."""

from dataclasses import replace
from functools import lru_cache

import segno

from upcard.coach.model import Hint, SideBetHint
from upcard.engine.view import SeatView
from upcard.party import words
from upcard.party.guests import Guest
from upcard.party.match import Standing
from upcard.party.model import Party
from upcard.party.session import PartySession
from upcard.party.table import Phase, TableParty
from upcard.party.videocart import ConsoleParty
from upcard.rules.chips import chips_number, chips_text
from upcard.rules.side_bets import pay_tables
from upcard.table.betting import Wager, main_limits, side_limits
from upcard.table.offers import Action
from upcard.table.pacing import sound_of
from upcard.table.taps import DOUBLE_TAP_SECONDS
from upcard.table.words.guide import felt_legend, how_to_play, rules_line
from upcard.table.words.narration import narrate
from upcard.videocart.model import MOTIONS, SIDES, Scene
from upcard.videocart.painter import paint
from upcard.videocart.picture import PALETTE
from upcard.videocart.words import console_guide, scene_words
from upcard.web.party.network import Address, reaching_advice, reaching_warning
from upcard.web.wire import Json, betting_json, digit_rows, hint_json, offers_json, pixels_json, view_json

# How long the last round's results stay on show before the scoreboard.
LAST_ROUND_SECONDS = 3


def setup_json(session: PartySession) -> Json:
    """What stays the same until the host changes game."""
    party = session.party
    rules, is_console = party.rules, isinstance(party, ConsoleParty)
    return {
        "game": session.game.key,
        "isConsole": is_console,
        "title": "Videocart" if is_console else rules.title,
        "theme": "videocart" if is_console else rules.theme,
        "line": rules_line(rules),
        "legend": felt_legend(rules),
        "guide": console_guide() if is_console else how_to_play(rules),
        "sideBets": [{"name": name, "title": table.title} for name, table in pay_tables(rules).items()],
        "seats": rules.seats,
        "stake": rules.stake,
        "palette": PALETTE,
        "doubleTapSeconds": DOUBLE_TAP_SECONDS,
    }


def room_json(party: Party) -> Json:
    """What everyone who has joined may see."""
    seated, awaited = party.seated, party.awaited
    guests = [
        {
            "name": guest.name,
            "isSeated": guest in seated,
            "isAwaited": guest in awaited,
            "isHere": guest.screens > 0,
        }
        for guest in party.guests
    ]
    clock = {"seconds": party.clock.seconds, "deadline": party.clock.deadline}
    room = {"moment": party.moment, "guests": guests, "clock": clock, "news": party.news}
    if isinstance(party, ConsoleParty):
        return room | _console_json(party)
    assert isinstance(party, TableParty)
    return room | _table_json(party)


def happenings_json(party: Party) -> Json | None:
    """What is to be played out before the room is shown. Each thing is given once."""
    if isinstance(party, ConsoleParty):
        return {"tones": tones} if (tones := party.take_tones()) else None
    assert isinstance(party, TableParty)
    frames: list[Json] = []
    before: tuple[SeatView, ...] = ()
    for step in party.take_steps():
        # A deal to seven is some twenty frames, so each carries only the seats that changed, by place.
        seats = step.view.seats
        changed = {place: seat for place, seat in enumerate(seats) if before[place : place + 1] != (seat,)}
        view = view_json(replace(step.view, seats=tuple(changed.values())))
        view["seats"] = dict(zip(changed, view["seats"], strict=True))
        pause = party.bots.pause_after(step)
        frames.append({"view": view, "text": narrate(step), "pause": pause, "sound": sound_of(step.event)})
        before = seats
    if frames and party.phase is Phase.OVER:
        frames[-1]["pause"] += LAST_ROUND_SECONDS
    return {"frames": frames} if frames else None


def guest_json(party: Party, guest: Guest, room: Json) -> Json:
    """What only this guest may see."""
    you = {"name": guest.name, "serial": guest.serial}
    if isinstance(party, ConsoleParty):
        return you | _controller_json(party, guest)
    assert isinstance(party, TableParty)
    offered = words.guest_offers(party, guest)
    place = party.place_of(guest)
    you |= {
        # Chips that waited under a name keep its capitals.
        "name": guest.name if place is None else party.seat_of(guest).name,
        "place": place,
        "words": words.guest_words(party, guest, room["words"]).strip(),
        "offers": offers_json(offered),
        "hint": _advice_json(party.hints.answer_for(guest)),
    }
    if any(offer.action is Action.BET for offer in offered):
        seat = party.seat_of(guest)
        last = Wager(seat.last_bet, seat.last_side_bets)
        sides = side_limits(party.rules, seat, last)
        you["bet"] = betting_json(main_limits(party.rules, seat, last))
        you["sideBets"] = {name: betting_json(betting) for name, betting in sides.items()}
    return you


def claim_json(session: PartySession, secret: str) -> Json:
    """For someone who has yet to be let in: the name that the host is being asked about, or why not."""
    claim = session.claims.made_by(secret)
    return {"name": claim and claim.name, "refusal": session.claims.refusal_for(secret)}


def host_json(session: PartySession, link: str, address: Address, port: int) -> Json:
    """What only the big screen may see."""
    party = session.party
    claims = [
        {"number": claim.number, "words": words.claim_words(session, claim.name)} for claim in session.claims
    ]
    host = {
        "link": link,
        "qr": _qr_rows(link),
        "advice": reaching_advice(address, port),
        "unreachable": reaching_warning(address),
        "warning": words.LOCKED if party.is_locked else party.slot.warning,
        "games": session.titles,
        "claims": claims,
    }
    if isinstance(party, ConsoleParty):
        console = party.session.console
        return host | {
            "pixels": pixels_json(console.reel.picture()),
            "legend": console.legend(),
            "resetQuestion": party.session.reset_question,
        }
    assert isinstance(party, TableParty)
    return host | {
        "hints": party.hints.are_on,
        "bots": party.bots_wanted,
        "rounds": party.match.rounds,
        "hasDealt": party.has_dealt,
        "canPlayOn": party.can_play_on,
        "isHeldUp": bool(party.missing),
    }


def _table_json(party: TableParty) -> Json:
    table: Json = {
        "phase": party.phase,
        "view": view_json(party.view),
        "words": words.room_words(party),
        "progress": words.progress_words(party),
    }
    if party.phase is Phase.OVER:
        standings = party.match.standings(party.table.view)
        table |= {"standings": list(map(_standing_json, standings)), "isMarking": party.judge.is_thinking}
    return table


def _standing_json(standing: Standing) -> Json:
    place, name, chips, net, score = standing
    return {
        "place": place,
        "name": name,
        "chips": chips_text(chips),
        "net": chips_number(net),
        "rounds": score.rounds,
        "decisions": score.decisions,
        "right": score.right,
    }


def _advice_json(answer: Hint | SideBetHint | str | None) -> Json | None:
    if isinstance(answer, Hint):
        return hint_json(answer)
    if isinstance(answer, SideBetHint):
        return {"words": answer.words, "lines": answer.lines}
    return {"words": answer} if answer else None


def _console_json(party: ConsoleParty) -> Json:
    reel = party.session.console.reel
    return {
        # A still, so that phones are not sent every frame of the shuffle.
        "pixels": _still(reel.scene),
        "picture": "" if reel.is_running else scene_words(reel.scene),
        "words": words.console_words(party),
        "holders": [guest and guest.name for guest in party.holders],
    }


def _controller_json(party: ConsoleParty, guest: Guest) -> Json:
    side, legend = party.side_of(guest), party.session.console.legend()
    offer = words.seat_offer(guest, is_seated=side is not None)
    you: Json = {"place": side, "offers": offers_json([offer]), "words": "", "legend": {}}
    if side is None:
        you["words"] = words.queue_words(party, guest, len(SIDES))
    elif party.is_sitting_out(side):
        you["words"] = words.controller_words(party, side)
        you["legend"] = dict.fromkeys(MOTIONS, "play again") if you["words"] else {}
    else:
        inputs = {motion: f"{SIDES[side]}.{motion}" for motion in MOTIONS}
        you["legend"] = {motion: legend[name] for motion, name in inputs.items() if name in legend}
    return you


@lru_cache(maxsize=1)
def _still(scene: Scene) -> str:
    return pixels_json(paint(scene))


@lru_cache(maxsize=1)
def _qr_rows(link: str) -> list[str]:
    return digit_rows(segno.make_qr(link, error="m").matrix)
