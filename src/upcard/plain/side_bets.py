"""Side bets in plain mode, where one that is chosen goes down with every bet until it is taken off."""

from upcard.errors import IllegalError, UnreadableError, unknown
from upcard.rules.side_bets import PAY_TABLES, side_bet_named
from upcard.table.bet_slip import BetSlip
from upcard.table.betting import read_amount


def side_bet_help(slip: BetSlip) -> str:
    """Empty at a table with none."""
    names = list(slip.side_circles)
    if not names:
        return ""
    how = f"Before you bet, type side {names[0]} 5 to add one, side off to stop, or hint for their worth."
    return f"Side bets: {', '.join(names)}. {how}"


def chosen_side_bets(slip: BetSlip) -> str:
    """Such as `5 on 21+3 and 1 on Lucky Ladies`."""
    chosen = [name for name in slip.side_circles if slip.amount(name)]
    return " and ".join(f"{slip.amount(name):,} on {PAY_TABLES[name].title}" for name in chosen)


def choose_side_bet(slip: BetSlip, words: str) -> None:
    """`words` are a name and an amount, or `off`. Where only one is on offer the name can be left out."""
    offered = slip.side_circles
    if not offered:
        raise IllegalError("This table has no side bets.")
    if words.lower() in ("off", "none", "0"):
        for name in offered:
            slip.write(name, "0")
        return
    typed, _, amount = words.replace("=", " ").rpartition(" ")
    if not any(map(str.isdecimal, amount)) or side_bet_named(amount) or (not typed and len(offered) > 1):
        raise UnreadableError(side_bet_help(slip))
    named = side_bet_named(typed) if typed else next(iter(offered))
    if named not in offered:
        raise unknown("side bet", typed, offered)
    if read_amount(amount) > offered[named].most:
        raise IllegalError(f"That is too much: this side bet can be up to {offered[named].most:,}.")
    slip.write(named, amount)
