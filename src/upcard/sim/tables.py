"""Turns a scenario into everything that the compiled loops read."""

from functools import lru_cache
from typing import NamedTuple

from upcard.rules.compiled import compile_rules
from upcard.sim.house import House, build_house, result_slots, shoe_cards
from upcard.sim.layout import Bytes, ResultSlots
from upcard.sim.machine import Machine, build_machine
from upcard.sim.scenario import Scenario


class Tables(NamedTuple):
    house: House
    machine: Machine
    results: ResultSlots
    cards: Bytes


@lru_cache(maxsize=4)
def compile_scenario(scenario: Scenario) -> Tables:
    compiled = scenario.own_plays.compiled if scenario.own_plays else compile_rules(scenario.rules)
    house, results = build_house(scenario, compiled), result_slots(compiled)
    return Tables(house, build_machine(house, results), results, shoe_cards(scenario, compiled))
