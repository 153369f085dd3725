"""What a front end needs of any course: the sheet on show, and the ways to move on from it."""

from abc import ABC, abstractmethod
from itertools import count

from upcard.course.queries import Progress
from upcard.course.sheet import CONTENTS, Sheet, Sheets
from upcard.errors import IllegalError
from upcard.rules import Rules
from upcard.store.database import Database, SaveError
from upcard.store.learners import Learners
from upcard.store.slot import table_key

_SHEET_NUMBERS = count(1)


class Course(ABC):
    """For the current learner. `sheet` is what to show once `is_ready`, and `number` tells it from others."""

    def __init__(self, rules: Rules, database: Database, heading: str) -> None:
        self.rules, self.database = rules, database
        self.learner = Learners(database).current()
        self.sheet, self.number = Sheet(heading, ()), 0
        self._progress = Progress(database, self.learner, table_key(rules))
        self._passed: set[str] = set()
        self._sheets: Sheets | None = None
        self._unsaved = database.trouble

    @property
    def warning(self) -> str | None:
        """Why progress is not being saved, if it is not."""
        return self._unsaved

    @abstractmethod
    def is_ready(self) -> bool:
        """If the coach has stopped this raises its error, and the next call starts the work again."""

    @abstractmethod
    def show_contents(self) -> None: ...

    @abstractmethod
    def open(self, number: int) -> None:
        """Any lesson can be taken, or taken again. They count from 1."""

    def choose(self, key: str) -> None:
        if key not in [option.key for option in self.sheet.options if not option.leads]:
            raise IllegalError("That is not on offer now.")
        if key == CONTENTS.key:
            self.show_contents()
        else:
            self._take(key)

    def answer(self, typed: str) -> None:
        """With a number, for a sheet that has a `step`."""
        raise IllegalError("That is not on offer now.")

    @abstractmethod
    def _take(self, key: str) -> None: ...

    def _show(self, sheet: Sheet) -> None:
        self.sheet, self.number = sheet, next(_SHEET_NUMBERS)

    def _pass(self, keys: set[str]) -> None:
        """Any that a lock kept out of the save go in with these."""
        self._passed |= keys
        try:
            for key in self._passed - self._progress.lessons():
                self._progress.pass_lesson(key)
        except SaveError as error:
            self._unsaved = str(error)
        else:
            self._unsaved = self.database.trouble
