"""The history's route."""

from fastapi import APIRouter

from upcard.errors import IllegalError
from upcard.history.export import plain_values
from upcard.history.model import Career
from upcard.history.queries import History
from upcard.history.words import result_lines
from upcard.store.database import Database
from upcard.web.lobby import OpenLobby
from upcard.web.wire import Json

router = APIRouter()
PLOT_POINTS, HANDS_A_PAGE = 400, 25


@router.get("/history")
def history(lobby: OpenLobby, id: str = "", table: str = "", before: int | None = None) -> Json:
    # A long history takes a while, so this runs in a thread, with a connection of its own.
    with Database(lobby.database.path, create=False) as database:
        everything = History(database)
        careers = everything.careers()
        if not careers:
            return {"careers": []}
        chosen = find_career(careers, id, table)
        plot = everything.plot(chosen, PLOT_POINTS)
        page = everything.of(chosen).page(HANDS_A_PAGE, before)
    return {
        "careers": [plain_values(each._asdict()) for each in careers],
        "chosen": chosen.id,
        "plot": [{"played": played, "chips": chips, "isNewStake": is_new} for played, chips, is_new in plot],
        "hands": [
            plain_values(played.result._asdict()) | {"results": result_lines(played)}
            for played in page.played
        ],
        "older": page.older,
    }


def find_career(careers: list[Career], wanted: str, table: str) -> Career:
    """The one with the id `wanted`. With none, the latest at that table, or else anywhere."""
    if not wanted:
        return next((career for career in careers if career.key == table), careers[0])
    for career in careers:
        if career.id == wanted:
            return career
    raise IllegalError("That player has been renamed, or is no longer in the save. Open History again.")
