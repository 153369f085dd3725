"""The games that the server has open, and how a request names one.

Routes that touch a game are coroutines with no pause inside an action, so actions never overlap.
"""

import asyncio
from functools import cached_property
from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel

from upcard import background
from upcard.api import FollowedJobs
from upcard.counting.plan_table import OpenPlans, PlanSession
from upcard.counting.session import CountSession
from upcard.course.drill import DrillSession
from upcard.course.session import CourseSession
from upcard.lru import LruCache
from upcard.rules.rules import Rules, with_settings
from upcard.solver import cached
from upcard.solver.results import Edge, RuleEffect
from upcard.store.database import Database
from upcard.store.slot import table_key
from upcard.table.lookup import find_table, titled
from upcard.table.session import OpenTables, TableSession
from upcard.videocart.keymap import load_keymap
from upcard.videocart.session import ConsoleSession


class Lobby:
    def __init__(self, database: Database, bots: int | None = None) -> None:
        self.database = database
        self.keymap = load_keymap()
        self.drill: DrillSession | None = None
        self.learning: CourseSession | None = None
        # Each tab has its own, so that one cannot answer another's question.
        self.count_drills = LruCache[str, CountSession]()
        self.jobs = FollowedJobs()
        self._pricing = asyncio.Lock()
        self.console_clock = 0.0
        self._tables = OpenTables(database)
        self.plans = OpenPlans(database)
        self._bots = bots
        self._visited: set[str] = set()

    def table(self, rules: Rules) -> TableSession:
        """Bots asked for at the start sit down once at each table. After that the players choose."""
        session = self._tables.session(rules)
        if self._bots is not None and table_key(rules) not in self._visited:
            session.seat_bots(min(self._bots, session.most_bots))
            self._visited.add(table_key(rules))
        return session

    async def plan_table(self, number: int, person: str) -> PlanSession:
        if not (ready := self.plans.ready(number)).done():
            await background.result_of(ready)
        return self.plans.session(number, person)

    async def price(self, rules: Rules) -> tuple[Edge, list[RuleEffect]]:
        """One table at a time, since a form asks at every change."""
        async with self._pricing:
            return await background.result_of(cached.explained_edge.long_job(rules))

    @cached_property
    def console(self) -> ConsoleSession:
        return ConsoleSession(self.database)

    def open_drill(self, rules: Rules) -> DrillSession:
        """A new drill finds the mistakes made at the table since the last one was opened."""
        last, drill = self.drill, DrillSession(rules, self.database)
        if last and (last.rules, last.learner) == (rules, drill.learner):
            drill.asked, drill.right = last.asked, last.right
        self.drill = drill
        return drill


class TableChoice(BaseModel):
    """A preset or a saved table, and any changes to it."""

    preset: str = "classic"
    changes: dict[str, bool | int | str] = {}

    def rules(self, lobby: Lobby) -> Rules:
        return with_settings(find_table(self.preset, lobby.database), self.changes)

    def titled_rules(self, lobby: Lobby) -> Rules:
        return titled(lobby.database, self.rules(lobby))


async def _lobby(request: Request) -> Lobby:
    lobby: Lobby = request.app.state.lobby
    return lobby


OpenLobby = Annotated[Lobby, Depends(_lobby)]
