"""The table's help, with the terminal's keys in it."""

from upcard.rules.rules import Rules
from upcard.rules.side_bets import pay_tables
from upcard.table.help import TableHelp
from upcard.table.words.guide import how_to_play
from upcard.tui.dialogs import HelpDialog
from upcard.tui.table.coach_panel import POLL_SECONDS

# The keys come after the aim, the cards, a round and the dealer.
KEYS_PLACE = 4
_KEYS = (
    "Type a bet, or change it with the arrows; Enter places it, and U takes it back until the deal. Each "
    "move's key is on its button, and buttons can be clicked. Any key skips the dealing. Between rounds J "
    "seats a player, L lets one leave, N renames one, and O sits a round out. C asks the coach for a hint, "
    "and K sets the coach up. M has computer players, the chart, your history and a review. "
    "The game is saved after every move."
)
_SIDE_KEYS = " B or Tab moves to a side bet's circle, 0 clears it, and C asks the coach what it is worth."


class TableHelpDialog(HelpDialog):
    """Fills in what the table costs once the coach has worked it out."""

    def __init__(self, rules: Rules) -> None:
        self._help = TableHelp(rules)
        self._guide = how_to_play(rules)
        self._guide.insert(KEYS_PLACE, ("Keys", _KEYS + (_SIDE_KEYS if pay_tables(rules) else "")))
        super().__init__(f"How to play: {rules.title}", self._help.opening() + self._guide)

    def on_mount(self) -> None:
        self._waiting = self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if self._help.is_complete():
            self._waiting.stop()
            self.show(self._help.opening() + self._guide)
