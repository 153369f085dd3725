"""`upcard backup`"""

from pathlib import Path

import click

from upcard.cli import options
from upcard.errors import IllegalError
from upcard.files import is_standard_output, is_there, user_path, writing


@click.command()
@click.argument("file", type=options.FILE, required=False)
def command(file: Path | None) -> None:
    """Save your chips, history and progress as one file.

    `upcard restore` reads it, and so does the Backup page in a browser.

    \b
    Examples:
      upcard backup
      upcard backup before-the-trip.upcard
    """
    from upcard.backup.archive import backup_name, contents_words, make_backup
    from upcard.store.database import Database

    file = file or Path(backup_name())
    with Database(create=False) as database:
        if is_there(user_path(file)) and user_path(file).suffix != ".upcard" and not is_standard_output(file):
            raise IllegalError(f"{file} is already there, and is not a backup. Choose another name.")
        with writing(file) as written:
            written.write(make_backup(database))
        if not is_standard_output(file):
            print(f"Saved {contents_words(database)} to {file}")
