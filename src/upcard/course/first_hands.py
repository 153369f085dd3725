"""Three whole rounds on the real engine, for someone who has never played: hit or stand, with a tip."""

from upcard.course.rules_of_thumb import DEALER_STANDS
from upcard.course.sheet import CONTENTS, Sheet, Sheets, go_on, move_ways
from upcard.course.words import first_result, first_tip
from upcard.engine.round import deal_order
from upcard.engine.table import Table
from upcard.rules.hand import Move
from upcard.rules.rules import Rules
from upcard.strategy.examples import with_moves
from upcard.table.words.questions import KEY_MOVES, drill_question

# The player's cards, the dealer's, and those to come. By the tips they show a win, a loss and a soft hand.
_DEALS = (("K 9", "7 Q", ""), ("5 3", "K Q", "4 7"), ("A 4", "9 6", "K 3 Q"))
_LATER_MOVES = (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)


def first_hands(rules: Rules) -> Sheets:
    for number, (own, dealers, draws) in enumerate(_DEALS, start=1):
        heading = f"Your first hands: {number} of {len(_DEALS)}"
        table, hands = Table(rules, ["You"]), {0: own.split(), None: dealers.split()}
        table.stack([*(hands[seat].pop(0) for seat in deal_order(rules, 1)), *draws.split()])
        steps, took_the_tips = table.bet(rules.min_bet), True
        while table.view.moves:
            if Move.DECLINE in table.view.moves:
                steps = table.play(Move.DECLINE)
                continue
            view = with_moves(table.view, without=_LATER_MOVES)
            prompt = f"{drill_question(view)} {first_tip(view.hand)}"
            key = yield Sheet(heading, [*move_ways(view), CONTENTS], view=view, prompt=prompt)
            took_the_tips &= (KEY_MOVES[key] is Move.STAND) == (view.hand.total >= DEALER_STANDS)
            steps = table.play(KEY_MOVES[key])
        result = first_result(steps, took_the_tips=took_the_tips)
        yield Sheet(heading, [go_on("Next"), CONTENTS], view=table.view, prompt=result)
