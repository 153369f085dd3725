"""`upcard completion`"""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that gives your shell Tab completion.

    \b
    Examples:
      eval "$(upcard completion bash)"
      upcard completion fish | source
    """
    if completion := get_completion_class(shell):
        print(completion(context.find_root().command, {}, "upcard", "_UPCARD_COMPLETE").source())
