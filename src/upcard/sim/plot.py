"""Draws the edge by count and a fan of bankrolls."""

from importlib.util import find_spec
from pathlib import Path
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np

from upcard.errors import UpcardError
from upcard.files import is_folder, user_path, writing
from upcard.sim.report import Simulation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = (".png", ".svg", ".pdf")
GREEN, RED, GREY = "#0d7a4a", "#c81e2d", "#555555"
ROUNDS_SHOWN = 20_000
# Rarer counts than this have edges too noisy to draw.
RARE = 0.002


def check_can_plot(path: Path) -> None:
    """Before a long run, rather than after it."""
    if find_spec("matplotlib") is None:
        raise UpcardError('A plot needs Matplotlib. In Upcard\'s folder, run: pip install ".[plot]"')
    if path.suffix.lower() not in FORMATS:
        raise UpcardError(f"A plot's file name ends in one of {', '.join(FORMATS)}.")
    if not is_folder(user_path(path).parent):
        raise UpcardError(f"Cannot write {path}: its folder does not exist. Choose another place.")


def save_plot(path: Path, found: Simulation, bankroll: float) -> None:
    from matplotlib.figure import Figure

    panels = 2 if found.by_count else 1
    figure = Figure(figsize=(5.5 * panels + 1, 4.4), dpi=110, layout="constrained")
    figure.suptitle(f"{found.setup.title}: {found.rounds:,} rounds", parse_math=False)
    axes = figure.subplots(1, panels, squeeze=False)[0]
    if found.by_count:
        _edge_by_count(axes[0], found)
    _bankroll_fan(axes[-1], found, bankroll)
    for each in axes:
        each.spines[["top", "right"]].set_visible(False)
    with writing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower())


def _edge_by_count(axes: "Axes", found: Simulation) -> None:
    rows = [row for row in found.by_count if row.frequency >= RARE]
    colours = [GREEN if row.edge > 0 else RED for row in rows]
    axes.bar([row.count for row in rows], [100 * row.edge for row in rows], color=colours)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.locator_params(axis="x", integer=True)
    axes.set(title="Edge by count", xlabel=found.setup.count, ylabel="Player's edge (%)")


def _bankroll_fan(axes: "Axes", found: Simulation, bankroll: float) -> None:
    played = np.linspace(0, ROUNDS_SHOWN, 300)
    middle = bankroll + found.ev * played
    for share, alpha in ((0.99, 0.12), (0.9, 0.2), (0.5, 0.35)):
        reach = NormalDist().inv_cdf((1 + share) / 2) * found.sd * np.sqrt(played)
        low, high = np.maximum(0, middle - reach), np.maximum(0, middle + reach)
        axes.fill_between(
            played, low, high, color=GREEN, alpha=alpha, linewidth=0, label=f"{share:.0%} of players"
        )
    axes.plot(played, np.maximum(0, middle), color=GREEN, label="expected")
    axes.axhline(bankroll, color=GREY, linewidth=0.8, linestyle="--")
    axes.set(
        title="Where a bankroll may go",
        xlabel="Rounds",
        ylabel="Units",
        xlim=(0, ROUNDS_SHOWN),
        ylim=(0, None),
    )
    axes.legend(loc="upper left", frameon=False)
