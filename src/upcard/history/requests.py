"""The page's request for a career's history."""

from typing import NamedTuple

from upcard.api import Context, Empty, request
from upcard.errors import IllegalError
from upcard.history.model import Career, Played, Point
from upcard.history.queries import History
from upcard.history.words import result_lines
from upcard.rules import chips_number
from upcard.store.database import Database
from upcard.threads import in_thread

PLOT_POINTS, HANDS_A_PAGE = 400, 25


class CareerFigures(NamedTuple):
    rounds: int
    won: int
    tied: int
    lost: int
    blackjacks: int
    side_wagered: int
    side_net: float
    net: float


class PastHand(NamedTuple):
    round: int
    bet: int
    hands: str
    dealer: str
    results: list[str]
    net: float


class CareerPage(NamedTuple):
    """`careers` are the titles of all of them, by id. `older` is the `before` of the next page."""

    careers: dict[str, str]
    chosen: str
    figures: CareerFigures
    plot: list[Point]
    hands: list[PastHand]
    older: int | None


@request("history/page")
async def page(
    context: Context, id: str = "", table: str = "", before: int | None = None
) -> CareerPage | Empty:
    def read() -> CareerPage | Empty:
        with Database(context.database.path, create=False) as database:
            everything = History(database)
            if not (careers := everything.careers()):
                return Empty()
            chosen = find_career(careers, id, table)
            plot = everything.plot(chosen, PLOT_POINTS)
            played, older = everything.of(chosen).page(HANDS_A_PAGE, before)
        return CareerPage(
            career_titles(careers), chosen.id, _figures(chosen), plot, list(map(_hand, played)), older
        )

    # A long history takes a while, so it is read in a thread, with a connection of its own.
    return await in_thread(read)


def career_titles(careers: list[Career]) -> dict[str, str]:
    return {career.id: f"{career.player} at {career.game}" for career in careers}


def find_career(careers: list[Career], wanted: str, table: str) -> Career:
    """The one with the id `wanted`. With none, the latest at that table, or else anywhere."""
    if not wanted:
        return next((career for career in careers if career.key == table), careers[0])
    for career in careers:
        if career.id == wanted:
            return career
    raise IllegalError("That player has been renamed, or is no longer in the save. Open History again.")


def _figures(career: Career) -> CareerFigures:
    counts = (career.rounds, career.won, career.tied, career.lost, career.blackjacks, career.side_wagered)
    return CareerFigures(*counts, chips_number(career.side_net), chips_number(career.net))


def _hand(played: Played) -> PastHand:
    result = played.result
    return PastHand(
        result.round, result.bet, result.hands, result.dealer, result_lines(played), chips_number(result.net)
    )
