"""A table's help. A variant's opens with what is different, and what that costs."""

from upcard.rules import Rules
from upcard.solver import cached
from upcard.table.words.guide import how_to_play, what_is_different, what_it_costs

PRICING = "The coach is working that out."


class TableHelp:
    """The price is asked for in the background, and `sections` never waits for it."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        priced = (rules, Rules()) if what_is_different(rules) else ()
        self._edges = [cached.edge.job(table) for table in priced]

    def is_complete(self) -> bool:
        return all(job.done() for job in self._edges)

    def sections(self) -> list[tuple[str, str]]:
        """Headings and paragraphs."""
        return self.opening() + how_to_play(self._rules)

    def opening(self) -> list[tuple[str, str]]:
        if not self._edges:
            return []
        return [("Different", what_is_different(self._rules)), ("The cost", self._cost())]

    def _cost(self) -> str:
        if not self.is_complete():
            return PRICING
        for answer in self._edges:
            if error := answer.exception():
                return str(error)
        here, classic = (answer.result().basic_ev for answer in self._edges)
        return what_it_costs(here, classic)
