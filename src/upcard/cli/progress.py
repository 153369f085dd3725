"""A progress bar on standard error, on a terminal only."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from upcard.cli.output import screen


@contextmanager
def progress_bar(*, with_time_left: bool = False) -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes what is being done, and the share that is finished."""
    from rich.progress import Progress, SpinnerColumn

    errors = screen(stderr=True)
    if not errors.is_terminal:
        yield lambda stage, share: None
        return
    doing, filled, percent, time_left = Progress.get_default_columns()
    columns = (SpinnerColumn(), doing, filled, percent, *([time_left] if with_time_left else []))
    with Progress(*columns, console=errors, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda stage, share: bar.update(task, description=stage, completed=share)
