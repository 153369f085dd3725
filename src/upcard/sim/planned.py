"""A plan as the simulator takes it."""

from os import PathLike
from typing import Any, Protocol

from upcard.errors import IllegalError, Tell, quoted
from upcard.files import FilePath
from upcard.formats.plan_file import read_plan
from upcard.strategy.plan import Plan
from upcard.strategy.ramp import read_ramp


class _HoldsAPlan(Protocol):
    @property
    def plan(self) -> Plan: ...


# What `make_plan` returns, or a plan's file.
PlanSource = _HoldsAPlan | Plan | FilePath


def plan_from(source: PlanSource, tell: Tell) -> Plan:
    if isinstance(source, str | PathLike):
        return read_plan(source, tell=tell, with_figures=False)
    if not isinstance(plan := getattr(source, "plan", source), Plan):
        raise IllegalError(f"plan must be what make_plan returns, or a plan's file; not {quoted(source)}.")
    return plan


def counting_of(plan: Plan) -> dict[str, Any]:
    """The fields of `CountingOptions`."""
    return {
        "count": plan.counting.system,
        "start_count": plan.counting.start,
        "rounding": plan.counting.rounding,
        "deck_estimate": plan.counting.deck_estimate,
        "side_count": plan.counting.side_count,
        "bets": read_ramp(plan.bets_text),
        "sit_out_below": None,
        "indices": plan.indices,
        "without": (),
        "enter_at": plan.enter_at,
        "leave_below": plan.leave_below,
        "walk": plan.walk,
    }
