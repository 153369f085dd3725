"""No new player, learner or table may have a name that shows as nothing. Saved ones keep theirs."""

import pytest

from upcard import IllegalError, Rules, Table
from upcard.store.learners import Learners
from upcard.table import seating
from upcard.table.naming import save_table
from upcard.table.session import TableSession

from helpers import CLASSIC

FILLER = "\u3164"


@pytest.mark.parametrize("name", [FILLER, "\u2800 \u2800", "\ufe0f", "\u0301"])
def test_a_blank_name_is_refused(upcard, database, name):
    session = TableSession(CLASSIC, database)
    for attempt in (
        lambda: session.join(name),
        lambda: session.rename("Player 1", name),
        lambda: Learners(database).choose(name),
        lambda: save_table(database, name, Rules(decks=2)),
    ):
        with pytest.raises(IllegalError, match="blank"):
            attempt()
    assert "blank" in upcard.refusal("play", "--plain", "--player", name)


def test_someone_saved_under_one_comes_back():
    table = Table(CLASSIC, ["North", FILLER])
    table.leave(FILLER)
    table = Table.from_dict(table.to_dict())
    seating.join(table, FILLER)
    assert [seat.name for seat in table.view.seats] == ["North", FILLER]


def test_a_blank_title_gives_way_to_the_files_name(tmp_path):
    (tmp_path / "home.toml").write_text(f'title = "{FILLER}"\ndecks = 2', encoding="utf-8")
    assert Rules.load(tmp_path / "home.toml").title == "home"
