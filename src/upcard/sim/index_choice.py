"""Gathers the indices asked for, and says which of them are overridden, idle or losing at this table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from upcard.errors import IllegalError, Tell, UnreadableError, quoted
from upcard.files import FilePath
from upcard.formats.index_file import indices_in, read_indices
from upcard.rules import Move, Rules
from upcard.sim.index_worth import does_nothing, without_losses
from upcard.solver.indices.generator import generate_indices
from upcard.strategy.chart import Chart
from upcard.strategy.codes import CODES
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS, count_text
from upcard.strategy.indices import Index, built_in_name
from upcard.strategy.rows import Cell

MOST_NAMED = 6
BEST, RISK_AVERSE = "best", "risk-averse"
_ROW_KEYS = ("hand", "up", "index", "above", "below")
# A generated or built-in set's name, a file, or an index that is to be played as it stands, perhaps as a row.
IndexSource = FilePath | Index | Mapping[str, Any]


def generated_kind(source: IndexSource) -> str | None:
    """`BEST` or `RISK_AVERSE`, for a set that is worked out for the table."""
    name = source.strip().lower() if isinstance(source, str) else None
    return name if name in (BEST, RISK_AVERSE) else None


def choose_indices(
    sources: Iterable[IndexSource], rules: Rules, chart: Chart, counting: CountKeeping, tell: Tell
) -> tuple[Index, ...]:
    """A later source overrides an earlier one. A player's own file is played as written, gain or lose."""
    chosen: dict[tuple[Cell | None, Move], Index] = {}
    for source in sources:
        latest = {(index.cell, index.move): index for index in _indices(source, rules, chart, counting, tell)}
        if replaced := [chosen[play] for play, index in latest.items() if chosen.get(play, index) != index]:
            tell(f"{source} overrides the earlier {_listed(replaced)}.")
        chosen |= latest
    return tuple(chosen.values())


def _indices(
    source: IndexSource, rules: Rules, chart: Chart, counting: CountKeeping, tell: Tell
) -> Sequence[Index]:
    if isinstance(source, Index):
        return [source]
    if isinstance(source, Mapping):
        return _from_row(source, tell)
    if kind := generated_kind(source):
        return generate_indices(rules, chart, counting, None, kind == RISK_AVERSE).top()
    if built_in_name(source) is None:
        return _those_that_act(source, read_indices([source], tell=tell), rules, chart, tell)
    if counting.system.unnamed != SYSTEMS["hi-lo"].unnamed:
        raise IllegalError(
            'The built-in indices are for Hi-Lo. Count Hi-Lo, ask for "best", or give a file of indices.'
        )
    acting = _those_that_act(source, read_indices([source]), rules, chart, tell)
    return _those_that_gain(source, acting, rules, chart, tell)


def _from_row(row: Mapping[str, Any], tell: Tell) -> tuple[Index, ...]:
    """It is read as a line of the file that `upcard indices --csv` writes."""
    if missing := [key for key in _ROW_KEYS[:-1] if key not in row]:
        raise UnreadableError(
            f"A row of indices lacks {quoted(missing[0])}. It takes {', '.join(_ROW_KEYS)}."
        )
    keys = [key for key in _ROW_KEYS if row.get(key) is not None]
    return indices_in(
        f"{','.join(keys)}\n{','.join(str(row[key]) for key in keys)}", "A row of indices", tell=tell
    )


def _those_that_act(
    source: FilePath, indices: tuple[Index, ...], rules: Rules, chart: Chart, tell: Tell
) -> list[Index]:
    for index in indices:
        _check_unambiguous(rules, chart, index)
    idle = [index for index in indices if does_nothing(rules, chart, index)]
    if idle:
        refused = {"surrender": rules.surrender == "none", "insure": not rules.insurance}
        if all(refused.get(index.move) for index in idle):
            cause = " or ".join(sorted({index.move.replace("insure", "insurance") for index in idle}))
            reason = f"this table offers no {cause}"
        else:
            reason = "this table does not allow the move, or the chart makes it anyway"
        if len(idle) == len(indices):
            tell(f"{source} does nothing: {reason}.")
        else:
            tell(f"{source}: left out, since {reason}: {_listed(idle)}.")
    return [index for index in indices if index not in idle]


def _those_that_gain(
    source: FilePath, indices: list[Index], rules: Rules, chart: Chart, tell: Tell
) -> list[Index]:
    kept = {index: without_losses(rules, chart, SYSTEMS["hi-lo"], index) for index in indices}
    if losing := [index for index in indices if not kept[index]]:
        tell(f"{source}: left out, as losing at this table: {_listed(losing)}.")
    for index, safe in kept.items():
        if safe and safe != index:
            low, high = sorted((index.counts.start, safe.counts.start))
            tell(
                f"{source}: the play for {index.cell or 'insurance'} loses at this table from "
                f"{count_text(low)} to {count_text(high - 1)}, and is left out there. Now: {safe}."
            )
    return [safe for safe in kept.values() if safe]


def _check_unambiguous(rules: Rules, chart: Chart, index: Index) -> None:
    surrenders = index.cell and rules.surrender != "none" and Move.SURRENDER in CODES[chart[index.cell]]
    if surrenders and index.move is Move.HIT and not index.below:
        raise IllegalError(
            f"The chart surrenders {index.cell}, so an index to hit could mean two things. "
            "Write it as an index to surrender, or one to stand."
        )


def _listed(indices: list[Index]) -> str:
    more = f"; and {len(indices) - MOST_NAMED} more" if len(indices) > MOST_NAMED else ""
    return "; ".join(map(str, indices[:MOST_NAMED])) + more
