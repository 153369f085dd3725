"""What each screen is sent. It all starts from views and scenes, so no hole card or shoe can be in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import segno

from upcard.engine import SeatView
from upcard.party import words
from upcard.party.guests import Guest
from upcard.party.model import Party
from upcard.party.session import PartySession
from upcard.party.table import Phase, TableParty
from upcard.party.videocart import ConsoleParty
from upcard.rules import pay_tables
from upcard.table.betting import Wager, main_limits, side_limits
from upcard.table.choosing import ShownPayTable, shown_pay_table
from upcard.table.offers import Action, Offer
from upcard.table.pacing import sound_of
from upcard.table.replies import (
    Advice,
    BetCircle,
    Frame,
    ShownStanding,
    ShownTable,
    advice_of,
    bet_circle,
    shown_standings,
    shown_table,
)
from upcard.table.taps import DOUBLE_TAP_SECONDS
from upcard.table.words.guide import felt_legend, how_to_play, rules_line
from upcard.table.words.narration import narrate
from upcard.videocart.model import MOTIONS, SIDES, Scene, Tone
from upcard.videocart.painter import paint
from upcard.videocart.picture import PALETTE
from upcard.videocart.words import console_guide, scene_words

# How long the last round's results stay on show before the scoreboard.
LAST_ROUND_SECONDS = 3


class PartySetup(NamedTuple):
    """What stays the same until the host changes game."""

    game: str
    is_console: bool
    title: str
    theme: str
    line: list[str]
    legend: list[str]
    guide: list[tuple[str, str]]
    side_bets: list[ShownPayTable]
    seats: int
    stake: int
    palette: Sequence[str]
    double_tap_seconds: float


class PartyGuest(NamedTuple):
    name: str
    is_seated: bool
    is_awaited: bool
    is_here: bool


class ShownClock(NamedTuple):
    seconds: int
    deadline: float | None


@dataclass
class AnyRoom:
    """What everyone who has joined may see."""

    moment: int
    guests: list[PartyGuest]
    clock: ShownClock
    news: str
    words: str


@dataclass
class TableRoom(AnyRoom):
    phase: Phase
    view: ShownTable
    progress: str
    standings: list[ShownStanding] | None
    is_marking: bool


@dataclass
class ConsoleRoom(AnyRoom):
    pixels: str
    picture: str
    holders: list[str | None]


@dataclass
class AnyGuest:
    """What only one guest may see. `place` is their seat, or their side of the Videocart."""

    name: str
    serial: int
    place: int | None
    words: str
    offers: list[Offer]


@dataclass
class TableGuest(AnyGuest):
    hint: Advice | None
    bet: BetCircle | None = None
    side_bets: dict[str, BetCircle] | None = None


@dataclass
class ConsoleGuest(AnyGuest):
    legend: dict[str, str]


class ShownClaim(NamedTuple):
    number: int
    words: str


@dataclass
class AnyHost:
    """What only the big screen may see. `qr` has a digit for each square, row by row."""

    link: str
    qr: list[str]
    advice: list[str]
    unreachable: str | None
    warning: str | None
    games: dict[str, str]
    claims: list[ShownClaim]


@dataclass
class TableHost(AnyHost):
    hints: bool
    bots: int
    rounds: int
    has_dealt: bool
    can_play_on: bool
    is_held_up: bool


@dataclass
class ConsoleHost(AnyHost):
    pixels: str
    legend: dict[str, str]
    reset_question: str | None


class OwnClaim(NamedTuple):
    """For someone who has yet to be let in: the name that the host is being asked about, or why not."""

    name: str | None
    refusal: str | None


class PartFrame(NamedTuple):
    """A deal to seven is some twenty frames, so each has only the seats that changed: those at `places`."""

    frame: Frame
    places: list[int]


class Happenings(NamedTuple):
    """What is to be played out before the room is shown. Each thing is given once."""

    frames: list[PartFrame]
    tones: list[Tone]


def setup_of(session: PartySession) -> PartySetup:
    rules, is_console = session.party.rules, isinstance(session.party, ConsoleParty)
    return PartySetup(
        game=session.game.key,
        is_console=is_console,
        title="Videocart" if is_console else rules.title,
        theme="videocart" if is_console else rules.theme,
        line=rules_line(rules),
        legend=felt_legend(rules),
        guide=console_guide() if is_console else how_to_play(rules),
        side_bets=list(map(shown_pay_table, pay_tables(rules).values())),
        seats=rules.seats,
        stake=rules.stake,
        palette=PALETTE,
        double_tap_seconds=DOUBLE_TAP_SECONDS,
    )


def room_of(party: Party) -> TableRoom | ConsoleRoom:
    seated, awaited = party.seated, party.awaited
    guests = [
        PartyGuest(guest.name, guest in seated, guest in awaited, guest.screens > 0) for guest in party.guests
    ]
    shared = (party.moment, guests, ShownClock(party.clock.seconds, party.clock.deadline), party.news)
    if isinstance(party, ConsoleParty):
        reel, holders = party.session.console.reel, [guest.name if guest else None for guest in party.holders]
        picture = "" if reel.is_running else scene_words(reel.scene)
        return ConsoleRoom(*shared, words.console_words(party), _still(reel.scene), picture, holders)
    assert isinstance(party, TableParty)
    standings = (
        shown_standings(party.match.standings(party.table.view)) if party.phase is Phase.OVER else None
    )
    table = (party.phase, shown_table(party.view), words.progress_words(party))
    return TableRoom(
        *shared, words.room_words(party), *table, standings, bool(standings and party.judge.is_thinking)
    )


def take_happenings(party: Party) -> Happenings:
    if isinstance(party, ConsoleParty):
        return Happenings([], party.take_tones())
    assert isinstance(party, TableParty)
    frames, steps = [], party.take_steps()
    before: tuple[SeatView, ...] = ()
    for step in steps:
        changed = {at: seat for at, seat in enumerate(step.view.seats) if before[at : at + 1] != (seat,)}
        view, pause = (
            shown_table(replace(step.view, seats=tuple(changed.values()))),
            party.bots.pause_after(step),
        )
        if step is steps[-1] and party.phase is Phase.OVER:
            pause += LAST_ROUND_SECONDS
        frames.append(PartFrame(Frame(view, narrate(step), pause, sound_of(step.event)), list(changed)))
        before = step.view.seats
    return Happenings(frames, [])


def guest_of(party: Party, guest: Guest, room_words: str) -> TableGuest | ConsoleGuest:
    if isinstance(party, ConsoleParty):
        return _at_the_console(party, guest)
    assert isinstance(party, TableParty)
    place, hint = party.place_of(guest), party.hints.answer_for(guest)
    # Chips that waited under a name keep its capitals.
    name = guest.name if place is None else party.seat_of(guest).name
    said, offers = words.guest_words(party, guest, room_words).strip(), words.guest_offers(party, guest)
    you = TableGuest(name, guest.serial, place, said, offers, advice_of(hint) if hint else None)
    if any(offer.action is Action.BET for offer in offers):
        seat = party.seat_of(guest)
        last = Wager(seat.last_bet, seat.last_side_bets)
        you.bet = bet_circle(main_limits(party.rules, seat, last))
        you.side_bets = {
            side: bet_circle(limits) for side, limits in side_limits(party.rules, seat, last).items()
        }
    return you


def claim_of(session: PartySession, secret: str) -> OwnClaim:
    claim = session.claims.made_by(secret)
    return OwnClaim(claim.name if claim else None, session.claims.refusal_for(secret))


def host_of(
    session: PartySession, link: str, advice: list[str], unreachable: str | None
) -> TableHost | ConsoleHost:
    party = session.party
    claims = [ShownClaim(claim.number, words.claim_words(session, claim.name)) for claim in session.claims]
    warning = words.LOCKED if party.is_locked else party.slot.warning
    shared = (link, _qr_rows(link), advice, unreachable, warning, session.titles, claims)
    if isinstance(party, ConsoleParty):
        console = party.session.console
        return ConsoleHost(
            *shared, console.reel.picture().digits(), console.legend(), party.session.reset_question
        )
    assert isinstance(party, TableParty)
    settings = (party.hints.are_on, party.bots_wanted, party.match.rounds)
    return TableHost(*shared, *settings, party.has_dealt, party.can_play_on, is_held_up=bool(party.missing))


def _at_the_console(party: ConsoleParty, guest: Guest) -> ConsoleGuest:
    side, legend = party.side_of(guest), party.session.console.legend()
    you = ConsoleGuest(
        guest.name, guest.serial, side, "", [words.seat_offer(guest, is_seated=side is not None)], {}
    )
    if side is None:
        you.words = words.queue_words(party, guest, len(SIDES))
    elif party.is_sitting_out(side):
        you.words = words.controller_words(party, side)
        you.legend = dict.fromkeys(MOTIONS, "play again") if you.words else {}
    else:
        inputs = {motion: f"{SIDES[side]}.{motion}" for motion in MOTIONS}
        you.legend = {motion: legend[name] for motion, name in inputs.items() if name in legend}
    return you


@lru_cache(maxsize=1)
def _still(scene: Scene) -> str:
    """Phones are not sent every frame of the shuffle."""
    return paint(scene).digits()


@lru_cache(maxsize=1)
def _qr_rows(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
