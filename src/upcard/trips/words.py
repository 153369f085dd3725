"""Trips in words, for the command line and the browser."""

from upcard.plans.words import bets_words
from upcard.strategy.plan import Plan
from upcard.text.grammar import plural
from upcard.trips.model import Band, Ending, TripRequest, TripResults
from upcard.trips.systems import FLAT

BANDS_TITLE = "Where the trips end"


def heading(found: TripResults) -> str:
    asked, stopped = found.request, ", stopped early" if found.interrupted else ""
    trips, rounds = plural(found.trips, "trip"), plural(asked.rounds, "round")
    hours = f" ({asked.hours:,g} hour{'' if asked.hours == 1 else 's'})" if asked.hours else ""
    return f"{asked.rules.title}: {trips} of up to {rounds}{hours}{stopped}"


def setup_words(asked: TripRequest) -> str:
    rules, betting = asked.rules, asked.betting
    if isinstance(betting, Plan):
        bets = bets_words(betting)
    elif betting.system is FLAT:
        bets = f"A flat bet of {betting.bet:,}."
    else:
        bets = f"{betting.system.name} from {betting.bet:,}: {betting.system.summary}."
    goal = "" if asked.goal is None else f" and leaves at {asked.goal:,}"
    company = f", beside {plural(asked.seats - 1, 'other player')}" if asked.seats > 1 else ""
    limits = f"The table takes {rules.min_bet:,} to {rules.max_bet:,}."
    return f"{bets} Each trip brings {asked.bankroll:,}{goal}{company}. {limits}"


def figures(found: TripResults) -> list[tuple[str, str]]:
    """Each a value and what it is. Those with nothing to say are left out."""
    margin = f", give or take {_amount(found.margin)}" if found.margin else ""

    def share(value: float, what: str) -> tuple[str, str]:
        return share_text(value), f"{what}, give or take {_amount(100 * found.share_margin(value))}%"

    goal = [share(found.reached_goal, "reach the goal")]
    cut = [share(found.cut, "have a bet cut, by the limit or for lack of chips")]
    return [
        share(found.ahead, "end ahead"),
        *(goal if found.request.goal else []),
        share(found.ruined, "go broke"),
        *(cut if found.cut else []),
        (_net(found.mean), f"on the average trip{margin}"),
        (_net(found.median), "on the middle trip"),
        (
            _amount(found.wagered),
            f"bet in the average trip, over {plural(round(found.mean_rounds), 'round')}",
        ),
    ]


def band_label(band: Band) -> str:
    match band.ending:
        case Ending.GOAL:
            return "Reached the goal"
        case Ending.EVEN:
            return "Broke even"
        case Ending.RUINED:
            return "Went broke"
    verb = "Won" if band.ending is Ending.AHEAD else "Lost"
    if band.up_to is None:
        return f"{verb} over {band.over:,}" if band.over else f"Ended {band.ending}"
    return f"{verb} {band.over:,} to {band.up_to:,}" if band.over else f"{verb} up to {band.up_to:,}"


def share_text(share: float) -> str:
    """Never rounded to all or to none."""
    if 0 < share < 0.001:
        return "<0.1%"
    if share in (0, 1):
        return f"{share:.0%}"
    return ">99.9%" if share > 0.999 else f"{share:.1%}"


def moral(found: TripResults) -> str:
    """What the winning and the losing trips come to, and why."""
    if not found.wagered:
        return "No bet was ever placed: the count never reached one that the plan bets at."
    return f"{_balance(found)} {_cause(found)}"


def _balance(found: TripResults) -> str:
    win, loss = found.mean_win, found.mean_loss
    if win is None:
        return (
            "No trip ended ahead."
            if loss is None
            else f"No trip ended ahead, and the losers lost {_each(loss)}."
        )
    if loss is None:
        return f"No trip ended behind, and the winners won {_each(win)}."
    winners = f"{share_text(found.ahead)} of trips end ahead, by {_each(win)}"
    losers = f"the {share_text(found.behind)} that end behind lose {_amount(loss)}"
    if found.ahead > 0.5 and found.mean < 0:
        return f"Winning most trips still loses: {winners}, but {losers}, which more than takes it all back."
    return f"{winners}, and {losers}."


def _cause(found: TripResults) -> str:
    is_plan = isinstance(found.request.betting, Plan)
    if found.is_sure_to_lose:
        edge = f"the house keeps about {_edge(found)} of every bet"
        edge += ", and more when you lack the chips to double or split" if found.cut or found.ruined else ""
        if found.mean < 0:
            return f"Systems and goals change how often you win, not who has the edge: {edge}."
        return f"That these trips did not lose overall is luck, and enough of them would: {edge}."
    if not found.is_mean_clear:
        return "These trips are too few to tell whether that wins or loses in the long run."
    if is_plan and found.mean > 0:
        return "The plan wins in the long run, though any one trip may not."
    if is_plan:
        return "On trips like these the plan loses in the long run: its good counts do not pay for the rest."
    if found.mean > 0:
        return (
            f"It wins because these rules favour the player, by about {_edge(found)} off the top of a shoe."
        )
    return f"These rules favour the player by {_edge(found)} off the top of a shoe, yet these trips lost."


def _edge(found: TripResults) -> str:
    return f"{abs(found.chart_ev):.2%}" if abs(found.chart_ev) >= 1e-4 else f"{abs(found.chart_ev):.4%}"


def _each(chips: float) -> str:
    return f"{_amount(chips)} on average"


def _net(chips: float) -> str:
    return ("+" if chips > 0 else ("-" if chips < 0 else "")) + _amount(abs(chips))


def _amount(chips: float) -> str:
    """To about three figures, and never less than whole chips."""
    if chips < 1:
        return f"{chips:.2g}" if chips >= 0.001 else f"{chips:.6f}".rstrip("0").rstrip(".")
    return f"{chips:,.1f}".removesuffix(".0") if chips < 100 else f"{chips:,.0f}"
