"""Making up a bet with the keys, and the buttons that show it."""

from rich.style import Style
from rich.text import Text

from upcard.rules import Rules, pay_tables
from upcard.rules.side_bets import PAY_TABLES
from upcard.table.bet_slip import MAIN_BET, BetSlip
from upcard.table.betting import is_amount
from upcard.table.offers import Offer
from upcard.table.words.guide import side_bet_words
from upcard.tui.colours import Colours
from upcard.tui.table.felt import CIRCLE_KEY
from upcard.tui.widgets import KEY_SIGNS, Choice

LONGEST_TYPED = 15


class BetBar:
    """The keys work on one circle at a time. At a table with no side bets there is only the one."""

    def __init__(self, slip: BetSlip) -> None:
        self._slip = slip
        self.circle = MAIN_BET
        self._is_typing = False

    def start_over(self) -> None:
        """Back to the main bet, where the next digit starts a new number."""
        self.circle, self._is_typing = MAIN_BET, False

    def next_circle(self, step: int = 1) -> None:
        names = list(self._slip.circles)
        self.circle, self._is_typing = names[(names.index(self.circle) + step) % len(names)], False

    def press(self, key: str) -> None:
        slip, typed = self._slip, self._slip.text(self.circle)
        # A point is kept, and refused later, so that 7.5 is never taken for 75.
        if key.isdecimal() or (key in (".", ",") and self._is_typing):
            start = (
                typed.lstrip("0")
                if self._is_typing and key.isdecimal()
                else (typed if self._is_typing else "")
            )
            slip.write(self.circle, (start + key)[:LONGEST_TYPED])
            self._is_typing = True
        elif key in ("backspace", "delete"):
            slip.write(self.circle, typed[:-1] if key == "backspace" else "")
            self._is_typing = True
        elif key in slip.circles[self.circle].steps:
            slip.step(self.circle, key)
            self._is_typing = False
        elif key in ("tab", "shift+tab"):
            self.next_circle(1 if key == "tab" else -1)
        elif key.startswith(CIRCLE_KEY):
            self.circle, self._is_typing = key.removeprefix(CIRCLE_KEY), False

    def buttons(self, offer: Offer) -> list[Choice]:
        """The offer to bet, between the steps down and the steps up."""
        steps = self._slip.circles[self.circle].steps
        arrows = [
            Choice(key, f"{change:+,}".replace("-", "−"), KEY_SIGNS[key])
            for key, change in steps.items()
            if key in KEY_SIGNS
        ]
        beside = sum(self._slip.amount(circle) for circle in self._slip.side_circles)
        amount = self._shown(MAIN_BET) + (f" + {beside:,}" if beside else "")
        middle = len(arrows) // 2
        return [*arrows[:middle], Choice(offer.key, f"Bet {amount}", KEY_SIGNS[offer.key]), *arrows[middle:]]

    def circles(self, colours: Colours) -> list[Text]:
        """Nothing at a table with no side bets."""
        drawn = []
        for circle in self._slip.circles:
            title = "Hand" if circle == MAIN_BET else PAY_TABLES[circle].title
            is_empty = self._slip.text(circle) == "0"
            text = Text(f"( {title}: {'–' if is_empty else self._shown(circle)} )")
            if circle == self.circle:
                text.stylize("bold reverse")
            else:
                text.stylize(colours.muted if is_empty else f"bold {colours.gold}")
            text.stylize(Style(meta={"key": CIRCLE_KEY + circle}))
            drawn.append(text)
        return drawn if len(drawn) > 1 else []

    def pay_table_words(self, rules: Rules) -> str:
        """What the marked side bet is, and what it pays."""
        return "" if self.circle == MAIN_BET else side_bet_words(pay_tables(rules)[self.circle])

    def _shown(self, circle: str) -> str:
        text = self._slip.text(circle)
        return f"{self._slip.amount(circle):,}" if is_amount(text) else text
