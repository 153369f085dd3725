"""What a party says to the room, and what it offers and says to each guest."""

from dataclasses import replace

from upcard.engine import SeatView
from upcard.party.guests import Guest
from upcard.party.model import Party
from upcard.party.session import PartySession
from upcard.party.table import Phase, TableParty
from upcard.party.videocart import ConsoleParty
from upcard.rules import chips_text
from upcard.table.offers import SIT_OUT, TAKE_BACK, Action, Offer, bet_offers, turn_offers
from upcard.table.words.hands import next_bet_text
from upcard.table.words.match import winners_words
from upcard.table.words.questions import question
from upcard.text.grammar import listed, plural
from upcard.videocart.model import NEW_STAKE, Prompt
from upcard.videocart.words import CONSOLE_PROMPTS, broke_words

LOCKED = "Another program is holding the party's save. Play waits until it lets go."
# The console's own words send players to MODE, which the party answers by itself.
_CONSOLE_PROMPTS = CONSOLE_PROMPTS | {Prompt.MODE: "Move a controller to play."}
_TAKE_SEAT = Offer(Action.JOIN, "Take a seat", "j", is_main=True)
_WATCH = Offer(Action.LEAVE, "Just watch", "l")


def seat_offer(guest: Guest, *, is_seated: bool) -> Offer:
    if not guest.wants_seat:
        return _TAKE_SEAT
    return _WATCH if is_seated else _WATCH._replace(label="Leave the line")


def guest_offers(party: TableParty, guest: Guest) -> list[Offer]:
    is_seated = party.place_of(guest) is not None
    if not is_seated or party.phase is Phase.GATHERING:
        return [seat_offer(guest, is_seated=is_seated)]
    view, seat, hints = party.table.view, party.seat_of(guest), party.hints.are_on
    if view.in_round and view.seat is seat:
        return turn_offers(view, hints=hints)
    if party.phase is not Phase.BETTING:
        return []
    if party.is_knocked_out(seat):
        return [_WATCH]
    if wager := party.wager_of(seat):
        return [TAKE_BACK if wager.bet else TAKE_BACK._replace(label="Deal me in"), _WATCH]
    return [*bet_offers(party.rules, seat, deals=False, hints=hints), SIT_OUT, _WATCH]


def room_words(party: TableParty) -> str:
    """What the game is waiting for."""
    match party.phase:
        case Phase.GATHERING:
            return f"A match of {plural(party.match.rounds, 'round')} starts when the host says so."
        case Phase.PLAYING:
            return question(party.table.view)
        case Phase.OVER:
            return winners_words(party.match.standings(party.table.view))
    if missing := party.missing:
        who = "who has chips but has left the seat" if len(missing) == 1 else "who have chips but no seats"
        return f"The match waits for {listed(missing)}, {who}."
    if not party.seated:
        return "Scan the code to take a seat."
    if names := [guest.name for guest in party.awaited]:
        return (
            "Place your bets." if len(names) == len(party.seated) else f"Waiting for {listed(names)} to bet."
        )
    return "Everyone is sitting out. The deal waits for a bet."


def guest_words(party: TableParty, guest: Guest, room: str) -> str:
    """`room` is what `room_words` gave."""
    place = party.place_of(guest)
    if party.phase is Phase.OVER:
        return room
    if place is None:
        is_news = party.phase is not Phase.BETTING or party.missing
        return f"{queue_words(party, guest, party.rules.seats)} {room if is_news else ''}"
    view = party.table.view
    seat = view.seats[place]
    if view.in_round:
        waiting = f"{'' if seat.hands else 'You sit this round out. '}Waiting for {view.seat.name}."
        return room if view.turn == place else waiting
    if party.phase is Phase.BETTING and not party.wager_of(seat):
        return question(replace(view, turn=place))
    return f"{_choice_words(party, party.with_wager(seat))} {room}"


def console_words(party: ConsoleParty) -> str:
    if not party.seated:
        return "Scan the code to pick up a hand controller."
    scene = party.session.console.reel.scene
    notice = party.session.trouble
    broke = [guest.name for side, guest in enumerate(party.holders) if guest and party.is_broke(side)]
    out = (
        f"{listed(broke)} {'is' if len(broke) == 1 else 'are'} {broke_words(scene.totals)}."
        if broke and scene.prompt
        else ""
    )
    return " ".join(filter(None, [notice, out, _CONSOLE_PROMPTS.get(scene.prompt)]))


def controller_words(party: ConsoleParty, side: int) -> str:
    """For a guest who holds a controller but is not playing. The rest read `console_words`."""
    if not party.is_broke(side):
        return "You are not in this round. Move the controller to play the next."
    if party.session.console.reel.is_running:
        return ""
    total = party.session.console.reel.scene.totals[side]
    return f"You are {broke_words([total])}. Move the controller to start again with {NEW_STAKE}."


def queue_words(party: Party, guest: Guest, seats: int) -> str:
    """For a guest with no seat."""
    if not guest.wants_seat:
        return "You are watching."
    if party.is_out(guest):
        return "You are out of the match, and watching."
    staying = [other for other in party.seated if other.wants_seat and not party.gives_way(other)]
    short = party.line.index(guest) + 1 + len(staying) - seats
    if short <= 0:
        return "You are in from the next round."
    return f"Every seat is taken, so you are watching: {'next' if short == 1 else f'number {short}'} in line."


def claim_words(session: PartySession, name: str) -> str:
    held = [f"{chips_text(chips)} chips at {title}" for title, chips in session.chips_under(name).items()]
    return f"Someone asks to play as {name}" + (f", who has {listed(held)}." if held else ".")


def progress_words(party: TableParty) -> str:
    match = party.match
    if party.phase is Phase.OVER:
        return f"After {plural(match.played, 'round')}"
    if match.is_called:
        return "Last round"
    return f"Round {match.played + 1:,}" + (f" of {match.rounds:,}" if match.rounds else "")


def _choice_words(party: TableParty, seat: SeatView) -> str:
    if party.phase is Phase.GATHERING:
        return "You have a seat."
    if party.is_knocked_out(seat):
        why = "have too few chips to bet" if seat.bankroll else "are out of chips"
        return f"You {why}, and so are out of the match."
    return f"You bet {next_bet_text(seat).removeprefix('bets ')}." if seat.next_bet else "You sit out."
