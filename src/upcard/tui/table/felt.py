"""Draws a view of the table, as richly as the room allows."""

from decimal import Decimal
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from upcard.engine import SeatView, TableView, is_bot
from upcard.rules import Card, Question, chips_text
from upcard.table.words import hands as hand_words
from upcard.table.words.guide import felt_legend
from upcard.tui.blocks import Block, beside, centred, flow, padded, width_of
from upcard.tui.colours import Colours
from upcard.tui.table import card_art

HAND_WIDTH = 19
SEAT_WIDTH = 22
LARGE_SEAT_WIDTH = 32
LARGE_HEIGHT = 22
# A click on a side bet's circle arrives as a key of this name and the bet's.
CIRCLE_KEY = "circle "


class FeltLayout(NamedTuple):
    lines: Block
    # The line to keep in sight, should the layout be taller than the window.
    focus: int = 0


class FeltPainter:
    def __init__(
        self, view: TableView, colours: Colours, width: int, height: int, *, chips: bool = True
    ) -> None:
        """Without `chips`, as in a drill, there are only the cards and their totals."""
        self._has_chips = chips
        self._view, self._colours = view, colours
        self._width, self._height = width, height

    def draw(self) -> FeltLayout:
        share = self._width // max(1, len(self._view.seats))
        if share >= LARGE_SEAT_WIDTH and self._height >= LARGE_HEIGHT and (lines := self._spread(large=True)):
            return FeltLayout(lines)
        if share >= SEAT_WIDTH and (lines := self._spread(large=False)):
            return FeltLayout(lines)
        layout = self._roster(small=False)
        return layout if len(layout.lines) <= self._height else self._roster(small=True)

    def _spread(self, *, large: bool) -> Block | None:
        """Every seat's cards drawn side by side, or None if they do not fit."""
        seats = self._view.seats
        shares = [max(1, len(seat.hands)) for seat in seats]
        unit = self._width // sum(shares)
        if unit < HAND_WIDTH:
            return None
        columns = [self._seat_column(index, unit - 1, large) for index in range(len(seats))]
        top = centred(self._dealer(self._width, large), self._width)
        bottom = centred(beside(columns, gap=min(8, max(1, unit - 18))), self._width)
        if width_of(bottom) > self._width:
            bottom = centred(beside(columns, gap=1), self._width)
        spare = self._height - len(top) - len(bottom)
        if spare < 0 or width_of(bottom) > self._width:
            return None
        legend = centred(self._legend(), self._width)
        middle = [Text(), *legend, Text()] if spare >= len(legend) + 2 else legend[:spare]
        return [Text()] * ((spare - len(middle)) // 2) + top + middle + bottom

    def _seat_column(self, position: int, unit: int, large: bool) -> Block:
        seat = self._view.seats[position]
        hands = []
        for index, hand in enumerate(seat.hands):
            block = [
                *card_art.fan(hand.cards, self._colours, unit, large=large),
                self._status(position, index),
            ]
            hands.append(centred(block, width_of(block)))
        cards = beside(hands, gap=1) or [*card_art.fan((), self._colours, unit, large=large), Text()]
        chips = self._chips(seat)
        room = unit * max(1, len(hands)) - chips.cell_len - 3
        name = self._name(position, min(max(8, room), cell_len(seat.name)))
        block = [*cards, Text.assemble(name, " ", chips)]
        block += flow(self._circles(seat), unit * max(1, len(hands)), gap=1)
        return centred(block, width_of(block))

    def _roster(self, *, small: bool) -> FeltLayout:
        """The dealer and the hand in play at the top, and then a line or two for each seat."""
        view, half = self._view, self._width // 2
        if small:
            top = [
                Text.assemble("  ", self._dealer_label(), "  ", self._inline(hand_words.dealer_cards(view)))
            ]
        else:
            blocks = [self._dealer(half - 2 if view.moves else self._width, large=False)]
            if view.moves:
                label = Text(
                    f"{view.seat.name}  {hand_words.total_text(view.hand)}", f"bold {self._colours.gold}"
                )
                blocks.append([label, *card_art.fan(view.hand.cards, self._colours, half - 2)])
            top = centred(beside([centred(block, width_of(block)) for block in blocks], gap=4), self._width)

        seats = self._seat_rows()
        widest = max(map(width_of, seats))
        indent = " " * max(0, min((self._width - 64) // 2, self._width - widest))
        is_roomy = len(top) + sum(len(rows) + 1 for rows in seats) <= self._height
        lines, focus = top, 0
        for position, rows in enumerate(seats):
            lines += [Text()] if is_roomy else []
            focus = len(lines) if position == view.turn else focus
            lines += [Text.assemble(indent, row) for row in rows]
        margin = [Text()] * max(0, (self._height - len(lines)) // 2)
        return FeltLayout(margin + lines, focus)

    def _seat_rows(self) -> list[Block]:
        seats = self._view.seats
        name_width = min(12, max(cell_len(seat.name) for seat in seats))
        chips_width = max(self._chips(seat).cell_len for seat in seats)
        blocks = []
        for position, seat in enumerate(seats):
            label = Text.assemble(
                self._name(position, name_width), " ", padded(self._chips(seat), chips_width)
            )
            hands = [
                Text.assemble(
                    self._divider(position, index),
                    self._inline(hand.cards),
                    " ",
                    self._status(position, index),
                )
                for index, hand in enumerate(seat.hands)
                if hand.cards
            ]
            room = max(1, self._width - label.cell_len - 2)
            lines = flow(hands + self._circles(seat), room)
            blocks.append(
                beside([[label], [padded(line, min(room, line.cell_len)) for line in lines]], gap=2)
            )
        return blocks

    def _divider(self, position: int, index: int) -> Text:
        view = self._view
        if len(view.seats[position].hands) == 1:
            return Text()
        in_play = view.moves and (position, index) == (view.turn, view.hand_index)
        return Text("▶ ", self._colours.gold) if in_play else Text("│ ", self._colours.muted)

    def _dealer(self, width: int, large: bool) -> Block:
        return [
            self._dealer_label(),
            *card_art.fan(hand_words.dealer_cards(self._view), self._colours, width, large=large),
        ]

    def _dealer_label(self) -> Text:
        total = f"  {hand_words.dealer_text(self._view)}".rstrip()
        return Text.assemble(("DEALER", self._colours.muted), (total, "bold"))

    def _legend(self) -> Block:
        if not self._has_chips:
            return []
        pays, *others = (phrase.upper() for phrase in felt_legend(self._view.rules))
        lines = flow([Text(f"{phrase} ·") for phrase in others], self._width - 2, gap=1)
        words = [f"♠ ♥  {pays}  ♦ ♣", *(line.plain.removesuffix(" ·") for line in lines)]
        return [Text(line, self._colours.muted) for line in words]

    def _inline(self, cards: tuple[Card | None, ...]) -> Text:
        return Text(" ").join(card_art.inline(card, self._colours) for card in cards)

    def _name(self, position: int, width: int) -> Text:
        seat = self._view.seats[position]
        if position == self._view.turn:
            return Text.assemble("▶ ", padded(Text(seat.name), width), style=f"bold {self._colours.gold}")
        style = self._colours.muted if is_bot(seat) else ""
        return Text.assemble("  ", padded(Text(seat.name), width), style=style)

    def _chips(self, seat: SeatView) -> Text:
        if not self._has_chips:
            return Text()
        text = Text(chips_text(seat.bankroll), "bold")
        if chosen := hand_words.next_bet_text(seat):
            text.append(f" {chosen}", self._colours.gold)
        return text

    def _circles(self, seat: SeatView) -> list[Text]:
        drawn = [
            Text.assemble((f"({title}: {text})", f"bold {self._colour(net)}" if net else self._colours.gold))
            for title, text, net in hand_words.circles(seat)
        ]
        if self._view.question is Question.BET and seat is self._view.seat:
            for circle, side in zip(drawn, seat.side_bets, strict=False):  # Insurance comes after them.
                circle.apply_meta({"key": CIRCLE_KEY + side.name})
        return drawn

    def _status(self, position: int, index: int) -> Text:
        view = self._view
        hand = view.seats[position].hands[index]
        in_play = bool(view.moves) and (position, index) == (view.turn, view.hand_index)
        total = Text()
        if len(hand.cards) > 1 and not (hand.outcome and hand.is_blackjack):
            total = Text.assemble((f" {hand_words.total_text(hand)} ", "bold reverse" if in_play else "bold"))
        if not self._has_chips:
            return total
        if result := hand_words.result_badge(view.rules, hand):
            colour = self._colours.lose if hand.is_bust else self._colour(hand.net)
            return Text.assemble(total, (result, f"bold {colour}"))
        return Text.assemble(
            total, " " if in_play else "", (f"◉ {hand_words.stake_text(hand)}", self._colours.gold)
        )

    def _colour(self, net: Decimal) -> str:
        if net > 0:
            return self._colours.win
        return self._colours.lose if net < 0 else self._colours.text
