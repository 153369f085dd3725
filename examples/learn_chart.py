"""Learn a strategy chart from rewards alone, then ask the solver exactly how far it is from the best.

Each hand opens with a random legal move and plays on by what has been learnt so far. A move's value is the
mean result of the rounds that it opened. This is Monte Carlo control with exploring starts.
"""

import argparse

import gymnasium
import numpy as np

from upcard import Chart, Move, Rules, TableView, best_chart, chart_ev
from upcard.gym import ACTIONS, Asked, Observation, observe

TABLES, STEPS_A_LESSON = 4096, 200
# Old results were got with worse play, so each lesson keeps only this share of their weight.
MEMORY = 0.95


def cell(seen: Observation) -> tuple[int, ...]:
    """The part of an observation that a chart goes by."""
    return seen.asked, seen.total, seen.soft, seen.pair, seen.upcard


def learn(rules: Rules, lessons: int, seed: int = 0) -> Chart:
    envs = gymnasium.make_vec("upcard.gym:Upcard-v0", TABLES, rules=rules, fresh_shoe=True)
    assert isinstance(envs.single_observation_space, gymnasium.spaces.MultiDiscrete)
    shape = (*cell(Observation(*envs.single_observation_space.nvec)), len(ACTIONS))
    won, tries, random = np.zeros(shape), np.zeros(shape), np.random.default_rng(seed)
    # Until it has tried something else, the agent stands or declines.
    untried = np.array([0 if move in (Move.STAND, Move.DECLINE) else -np.inf for move in ACTIONS])
    values = np.broadcast_to(untried, shape)

    observations, info = envs.reset(seed=seed)
    # For each table, the cell and the move that opened its round, or -1.
    opening = np.full(TABLES, -1)
    for _ in range(lessons):
        for _ in range(STEPS_A_LESSON):
            seen = Observation(*observations.T)
            opens = (seen.asked == Asked.MOVE) & (opening < 0)
            scores = np.where(opens[:, None], random.random((TABLES, len(ACTIONS))), values[cell(seen)])
            actions = np.where(info["action_mask"], scores, -np.inf).argmax(axis=1)
            opening[opens] = np.ravel_multi_index((*cell(seen), actions), shape)[opens]

            observations, rewards, terminated, _, info = envs.step(actions)
            scored = terminated & (opening >= 0)
            np.add.at(won.reshape(-1), opening[scored], rewards[scored])
            np.add.at(tries.reshape(-1), opening[scored], 1)
            opening[terminated] = -1
        values = np.divide(won, tries, out=values.copy(), where=tries > 0)
        won, tries = won * MEMORY, tries * MEMORY

    def play(view: TableView) -> Move:
        learnt = values[cell(observe(view))]
        return max(view.moves, key=lambda move: learnt[ACTIONS.index(move)])

    return Chart.from_function(rules, play)


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn a chart, and price it exactly.")
    parser.add_argument("--rules", type=Rules.preset, default="classic", metavar="PRESET")
    parser.add_argument("--lessons", type=int, default=50, help="of about 330,000 rounds each")
    arguments = parser.parse_args()

    rules = arguments.rules
    learnt, best = chart_ev(rules, learn(rules, arguments.lessons)), chart_ev(rules, best_chart(rules))
    print(f"The learnt chart is worth {learnt:+.4%} a round, and the best chart {best:+.4%}.")
    print(f"Distance from the best: {best - learnt:.4%} of a bet.")


if __name__ == "__main__":
    main()
