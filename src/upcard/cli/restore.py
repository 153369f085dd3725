"""`upcard restore`"""

from pathlib import Path

import click

from upcard.cli import options
from upcard.errors import UnreadableError
from upcard.files import user_path
from upcard.plain.lines import ask


@click.command()
@click.argument("file", type=options.FILE)
@click.option("--yes", is_flag=True, help="Replace what is saved without asking.")
def command(file: Path, yes: bool) -> None:
    """Replace your chips, history and progress with a backup's.

    The file comes from `upcard backup`, or from the Backup page in a browser.

    \b
    Examples:
      upcard restore before-the-trip.upcard
    """
    from upcard.backup import archive
    from upcard.store.database import Database

    try:
        with user_path(file).open("rb") as opened:
            content = opened.read(archive.MOST_BACKUP_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"Cannot read {file} ({error.strerror}).") from None
    with archive.opened_backup(content, file.name) as backup, Database() as database:
        question = f"{archive.restore_question(database, backup)} Type yes to go on."
        if not yes and (ask(question) or "").lower() not in ("y", "yes"):
            print("Nothing was replaced.")
            return
        archive.restore(database, backup)
        print(f"Restored {archive.contents_words(database)}.")
