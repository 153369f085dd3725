"""`upcard challenge`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from upcard.cli import options
from upcard.cli.output import has_terminal, print_json
from upcard.rules import chips_number

if TYPE_CHECKING:
    from upcard.challenge.session import ChallengeSession


@click.command()
@click.argument("code", required=False)
@options.learner
@options.plain
@options.rules
@options.changes
@options.as_json
def command(
    code: str | None, player: str | None, plain: bool, source: str, changes: Sequence[str], as_json: bool
) -> None:
    """Play twenty set rounds, the same for everyone who has the CODE.

    Today's date is the default code. Your first try is the one that counts.

    \b
    Examples:
      upcard challenge
      upcard challenge 2027-01-01 --plain
      upcard challenge friday-night --rules uptime --player North
    """
    from upcard.challenge.model import read_code
    from upcard.challenge.session import ChallengeSession
    from upcard.store.database import Database
    from upcard.store.learners import Learners
    from upcard.table.lookup import titled

    code, rules = read_code(code), options.table_rules(source, changes)
    if as_json and plain:
        options.warn("--plain does nothing with --json, which says how the challenge stands.")
    with Database() as database:
        learners = Learners(database)
        name = learners.current() if player is None else learners.choose(player)
        session = ChallengeSession(titled(database, rules), database, code, name)
        if as_json:
            print_json(_standing(session))
        elif plain or not has_terminal():
            from upcard.plain.challenge import PlainChallenge

            PlainChallenge(session).run()
        else:
            from upcard.tui.app import run_screen
            from upcard.tui.challenge.screen import challenge_screen

            run_screen(lambda: challenge_screen(session), options.warnings())


def _standing(session: "ChallengeSession") -> dict[str, object]:
    from upcard.challenge import words
    from upcard.challenge.model import ROUNDS

    table, code, streak = session.table, session.code, session.streak
    standing = {"code": code, "player": session.player, "rounds": ROUNDS, "played": len(session.records)}
    if not session.is_over:
        return standing | {"streak": streak, "result": None}
    result = session.result().result()
    figures = {
        "net": chips_number(result.net),
        "chart_net": chips_number(result.chart_net),
        "decisions": result.decisions,
        "right": result.right,
        "costliest": result.costliest and result.costliest._asdict(),
        "share": [*words.share_lines(table, code, result, streak), words.command(table, code)],
    }
    return standing | {"streak": streak, "result": figures}
