from concurrent.futures import Future

import pytest

from upcard.app.drill import DrillSession
from upcard.coach.background import Background
from upcard.errors import UpcardError

from helpers import CLASSIC


def test_a_drill_recovers_from_a_stopped_coach(database, monkeypatch):
    stopped = Future()
    stopped.set_exception(UpcardError("The coach stopped."))
    with monkeypatch.context() as broken:
        broken.setattr(Background, "submit", lambda *_: stopped)
        drill = DrillSession(CLASSIC, database)
        with pytest.raises(UpcardError, match="stopped"):
            drill.is_ready()
    assert drill.is_ready(patience=None)
    assert drill.answer(drill.ask().card.answer).is_right
