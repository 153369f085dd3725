"""The route that starts a run of trips, and their results as the page draws them."""

from fastapi import APIRouter
from pydantic import BaseModel

from upcard import background
from upcard.errors import located
from upcard.formats.plan_file import plan_in
from upcard.plans.model import with_limits
from upcard.rules.rules import Rules
from upcard.table.words.forms import labelled
from upcard.text.numbers import read_money
from upcard.trips import words
from upcard.trips.model import TripRequest, TripResults, read_request
from upcard.trips.systems import SYSTEMS
from upcard.web.lobby import OpenLobby, TableChoice
from upcard.web.wire import Json

router = APIRouter()
_LIMITS = {"min_bet": "Table minimum", "max_bet": "Table maximum"}


class TripWishes(BaseModel):
    """`typed` holds the form's fields as they were typed. `plan` is a plan file's text, to play instead."""

    game: TableChoice = TableChoice()
    typed: dict[str, str]
    plan: str | None = None


@router.get("/trip/systems")
async def systems() -> Json:
    return {
        "systems": [{"key": key, "name": each.name, "summary": each.summary} for key, each in SYSTEMS.items()]
    }


@router.post("/trip")
async def trip(request: TripWishes, lobby: OpenLobby) -> Json:
    if request.plan is not None:
        asked = read_request(plan_in(request.plan, "The plan"), request.typed)
    else:
        with labelled(_LIMITS):
            rules = _within_limits(request.game.titled_rules(lobby), request.typed)
        asked = read_request(rules, request.typed)
    return {"job": lobby.jobs.add("trips", background.run_long(play_trips, asked))}


def play_trips(request: TripRequest) -> Json:
    from upcard.trips.runner import take_trips

    return trips_json(take_trips(request, progress=background.report))


def trips_json(found: TripResults) -> Json:
    return {
        "heading": words.heading(found),
        "setup": words.setup_words(found.request),
        "notes": list(found.request.notes()),
        "figures": words.figures(found),
        "bandsTitle": words.BANDS_TITLE,
        "bands": [
            {"label": words.band_label(band), "ending": band.ending, "share": band.share}
            | {"shareText": words.share_text(band.share)}
            for band in found.bands
        ],
        "moral": words.moral(found),
    }


def _within_limits(rules: Rules, typed: dict[str, str]) -> Rules:
    limits = {}
    for name, label in _LIMITS.items():
        if typed.get(name, "").strip():
            with located(label):
                limits[name] = read_money(typed[name])
    return with_limits(rules, limits)
