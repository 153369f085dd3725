"""A table and its coach, as the page receives them. All of it starts from a view, so no secret can."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.coach.model import Bar, Hint, SideBetHint, hint_bars
from upcard.engine import SeatView, Step, TableView, is_bot, people
from upcard.rules import Hand, Move, Rules, chips_number, chips_text, pay_tables
from upcard.rules.side_bets import SideBet
from upcard.table.betting import BetLimits
from upcard.table.bots import Pace, may_answer_during
from upcard.table.grading import Feedback
from upcard.table.match import Standing
from upcard.table.offers import Action, Offer
from upcard.table.pacing import Sound, sound_of
from upcard.table.seating import free_name
from upcard.table.session import TableSession
from upcard.table.tray import tray_of, tray_words
from upcard.table.words import hands as words
from upcard.table.words.narration import narrate
from upcard.table.words.seats import BOTS_LEARNING


class Advice(NamedTuple):
    """`lines` are the same words, where they are best read as a list."""

    words: str
    lines: Sequence[str] = ()
    bars: Sequence[Bar] = ()
    is_mistake: bool = False


class ShownHand(NamedTuple):
    cards: list[str]
    total: str
    bet: int
    free: int
    stake: str
    result: str
    net: float


class ShownSideBet(NamedTuple):
    title: str
    bet: int
    net: float


class SeatNote(NamedTuple):
    title: str
    text: str
    net: float = 0


class ShownSeat(NamedTuple):
    name: str
    bankroll: str
    is_bot: bool
    next_bet: int | None
    hands: list[ShownHand]
    side_bets: list[ShownSideBet]
    notes: list[SeatNote]


class ShownTray(NamedTuple):
    cards: int
    capacity: int
    words: str


class ShownShoe(NamedTuple):
    cards_left: int
    size: int


class ShownTable(NamedTuple):
    """A card that is None lies face down. A counter is shown the tray in place of the shoe."""

    dealer: list[str | None]
    dealer_total: str
    seats: list[ShownSeat]
    in_round: bool
    turn: int | None
    hand_index: int
    moves: tuple[Move, ...]
    shoe: ShownShoe | ShownTray


class Frame(NamedTuple):
    """One step of an animation. With `may_answer`, the next question can be answered while it is on show."""

    view: ShownTable
    text: str | None
    pause: float
    sound: Sound | None
    count_line: str | None = None
    may_answer: bool = False


class BetCircle(NamedTuple):
    min: int
    max: int
    suggested: int
    steps: dict[str, int]
    chips: list[int]


class ShownBots(NamedTuple):
    number: int
    most: int
    pace: Pace
    paces: list[Pace]
    is_fixed: bool
    about: str
    notice: str


class Grading(NamedTuple):
    score: str
    feedback: list[Feedback]


class Absentee(NamedTuple):
    name: str
    bankroll: str


class ShownStanding(NamedTuple):
    place: int
    name: str
    chips: str
    net: float
    rounds: int
    decisions: int
    right: int


class TableStatus(NamedTuple):
    """`table` is the game's key in the save."""

    revision: int
    table: str
    view: ShownTable
    question: str
    count_line: str | None
    progress: str
    offers: list[Offer]
    bet: BetCircle
    side_bets: dict[str, BetCircle]
    away: list[Absentee]
    free_name: str | None
    bots: ShownBots
    grading: Grading | None
    warning: str | None


def shown_table(view: TableView, *, with_tray: bool = False) -> ShownTable:
    shoe: ShownShoe | ShownTray = ShownShoe(words.cards_in_shoe(view), view.rules.shoe_size)
    if with_tray:
        tray = tray_of(view)
        shoe = ShownTray(tray.cards, tray.capacity, tray_words(tray))
    dealer = [card.code if card else None for card in words.dealer_cards(view)]
    seats = [_seat(view, seat) for seat in view.seats]
    return ShownTable(
        dealer, words.dealer_text(view), seats, view.in_round, view.turn, view.hand_index, view.moves, shoe
    )


def frame_of(session: TableSession, step: Step) -> Frame:
    return Frame(
        view=shown_table(step.view, with_tray=bool(session.grader)),
        text=narrate(step),
        pause=session.bots.pause_after(step),
        sound=sound_of(step.event),
        count_line=session.count_line(step.view),
        may_answer=may_answer_during(step, session.view),
    )


def status_of(session: TableSession) -> TableStatus:
    view, grader = session.view, session.grader
    return TableStatus(
        revision=session.slot.revision,
        table=session.slot.key,
        view=shown_table(view, with_tray=bool(grader)),
        question=session.question,
        count_line=session.count_line(view),
        progress=session.progress(view),
        offers=[_with_hands(offer, session.betting.hands) for offer in session.offers()],
        bet=bet_circle(session.bet_limits),
        side_bets={name: bet_circle(limits) for name, limits in session.side_limits.items()},
        away=[Absentee(seat.name, chips_text(seat.bankroll)) for seat in view.away],
        free_name=free_name(view) if len(people(view.seats)) < view.rules.seats else None,
        bots=_bots(session),
        grading=Grading(grader.score, grader.feedback) if grader else None,
        warning=session.slot.warning,
    )


def shown_standings(standings: Sequence[Standing]) -> list[ShownStanding]:
    return [
        ShownStanding(
            place, name, chips_text(chips), chips_number(net), score.rounds, score.decisions, score.right
        )
        for place, name, chips, net, score in standings
    ]


def bet_circle(limits: BetLimits) -> BetCircle:
    return BetCircle(limits.least, limits.most, limits.suggested, limits.steps, limits.chips)


def advice_of(hint: Hint | SideBetHint | str) -> Advice:
    if isinstance(hint, Hint):
        return Advice(hint.words, bars=hint_bars(hint))
    return Advice(hint) if isinstance(hint, str) else Advice(hint.words, hint.lines)


def _with_hands(offer: Offer, hands: int) -> Offer:
    return (
        offer._replace(label=f"{offer.label} ×{hands}") if hands > 1 and offer.action is Action.BET else offer
    )


def _bots(session: TableSession) -> ShownBots:
    bots, seating = session.bots, session.seating
    notice = BOTS_LEARNING if session.bot_count and not bots.learn() and not session.view.in_round else ""
    return ShownBots(
        session.bot_count,
        session.most_bots,
        bots.pace,
        list(Pace),
        bool(seating.fixed),
        seating.about,
        notice,
    )


def _seat(view: TableView, seat: SeatView) -> ShownSeat:
    notes = [SeatNote(title, text, chips_number(net)) for title, text, net in words.circles(seat)]
    # A bot's next bet is always down, and is no news.
    is_news = not view.in_round and not (is_bot(seat) and seat.next_bet)
    if is_news and (choice := words.next_bet_text(seat)):
        notes.append(SeatNote("", choice))
    hands, chips = [_hand(view.rules, hand) for hand in seat.hands], chips_text(seat.bankroll)
    return ShownSeat(seat.name, chips, is_bot(seat), seat.next_bet, hands, _side_bets(view, seat), notes)


def _side_bets(view: TableView, seat: SeatView) -> list[ShownSideBet]:
    """A circle for each on offer. The last round's stay on show until the seat has bet again."""
    has_bet_again = not view.in_round and seat.next_bet is not None
    placed = {side.name: side for side in (seat.next_side_bets if has_bet_again else seat.side_bets)}
    circles = []
    for name, table in pay_tables(view.rules).items():
        side = placed.get(name, SideBet(name, 0))
        circles.append(ShownSideBet(table.title, side.bet, chips_number(side.net)))
    return circles


def _hand(rules: Rules, hand: Hand) -> ShownHand:
    total = words.total_text(hand) if len(hand.cards) > 1 and not (hand.is_blackjack and hand.net) else ""
    cards, stake, result = (
        [card.code for card in hand.cards],
        words.stake_text(hand),
        words.result_badge(rules, hand),
    )
    return ShownHand(cards, total, hand.bet, hand.free, stake, result, chips_number(hand.net))
