"""The command line's entry point."""

from importlib import import_module
from typing import NoReturn

import click

from upcard import __version__
from upcard.cli.process import run

COMMANDS = (
    "play",
    "challenge",
    "console",
    "web",
    "party",
    "learn",
    "drill",
    "history",
    "review",
    "odds",
    "edge",
    "chart",
    "sim",
    "indices",
    "plan",
    "plans",
    "trip",
    "rules",
    "tables",
    "backup",
    "restore",
    "round",
    "completion",
)
# These must go on answering while the coach works. The rest just do the work.
INTERACTIVE = ("play", "challenge", "web", "party", "learn", "drill")


class LazyCommands(click.Group):
    """Each command is the `command` of the module of its name, imported only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"upcard.cli.{cmd_name}").command
        command.name = cmd_name
        return command


@click.group(
    cls=LazyCommands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)
@click.version_option(__version__, message="upcard %(version)s")
@click.pass_context
def app(context: click.Context) -> None:
    """Blackjack: two old games, any casino table, and the exact worth of every move.

    With no command, Upcard opens its menu of games. No real money is involved.

    \b
    Examples:
      upcard
      upcard play --rules uptime --seats 2
      upcard odds --hand "T 6" --up T
    """
    if context.invoked_subcommand in (None, *INTERACTIVE):
        from upcard import background
        from upcard.local_runner import local_runner

        background.use(local_runner())
    if context.invoked_subcommand is None:
        from upcard.cli.play import open_menu

        open_menu(context)


def main() -> NoReturn:
    # On Windows, Click would take even a quoted name such as "A*" for a pattern of files.
    run(lambda: app(prog_name="upcard", standalone_mode=False, windows_expand_args=False))
