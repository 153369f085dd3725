"""Turns a scenario into everything that the compiled loops read."""

from functools import lru_cache
from typing import NamedTuple

from upcard.rules.compiled import compile_rules
from upcard.sim.house import House, build_house, shoe_cards
from upcard.sim.layout import Bytes
from upcard.sim.machine import Machine, build_machine
from upcard.sim.scenario import Scenario
from upcard.sim.walks import Walks, build_walks


class Tables(NamedTuple):
    house: House
    walks: Walks
    machine: Machine
    cards: Bytes


@lru_cache(maxsize=4)
def compile_scenario(scenario: Scenario) -> Tables:
    compiled = scenario.own_plays.compiled if scenario.own_plays else compile_rules(scenario.rules)
    house = build_house(scenario, compiled)
    return Tables(house, build_walks(house), build_machine(house), shoe_cards(scenario, compiled))
