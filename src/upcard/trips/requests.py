"""The page's requests for playing trips."""

from typing import NamedTuple

from upcard import background
from upcard.api import Context, FollowedJobs, StartedJob, request
from upcard.formats.plan_file import plan_in
from upcard.plans.requests import TABLE_FIELDS, as_typed
from upcard.table.choosing import CLASSIC, TableChoice
from upcard.trips import words
from upcard.trips.model import Ending, TripRequest, read_request
from upcard.trips.systems import SYSTEMS


class ListedSystem(NamedTuple):
    key: str
    name: str
    summary: str


class ShownBand(NamedTuple):
    label: str
    ending: Ending
    share: float
    share_text: str


class TripReport(NamedTuple):
    """A browser keeps the last of these, so its fields may only grow."""

    heading: str
    setup: str
    notes: list[str]
    figures: list[tuple[str, str]]
    bands_title: str
    bands: list[ShownBand]
    moral: str


@request("trips/systems")
async def systems(context: Context) -> list[ListedSystem]:
    return [ListedSystem(key, each.name, each.summary) for key, each in SYSTEMS.items()]


@request("trips/play")
async def play(
    context: Context, typed: dict[str, str], game: TableChoice = CLASSIC, plan: str | None = None
) -> StartedJob:
    """`typed` holds the form's fields as they were typed. `plan` is a plan file's text, to play instead."""
    table = (
        as_typed(game.titled_rules(context), typed, TABLE_FIELDS)
        if plan is None
        else plan_in(plan, "The plan")
    )
    return context.state(FollowedJobs).add(
        "trips", background.run_long(report_on, read_request(table, typed))
    )


def report_on(asked: TripRequest) -> TripReport:
    from upcard.trips.runner import take_trips

    found = take_trips(asked, progress=background.report)
    return TripReport(
        heading=words.heading(found),
        setup=words.setup_words(asked),
        notes=list(asked.notes()),
        figures=words.figures(found),
        bands_title=words.BANDS_TITLE,
        bands=[
            ShownBand(words.band_label(it), it.ending, it.share, words.share_text(it.share))
            for it in found.bands
        ],
        moral=words.moral(found),
    )
