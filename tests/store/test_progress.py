from upcard.store.progress import Progress

SIXTEEN, EIGHTS = ("hard", 16, 10), ("pairs", 8, 1)


def test_each_table_keeps_its_own_cards_and_its_own_place_in_the_history(database):
    first, second = Progress(database, "table:"), Progress(database, "table:decks=1")
    with database.transaction():
        first.put([(SIXTEEN, (1, 2.0, 3, 4, 0.5)), (EIGHTS, (0, 1.0, 1, 1, 0.25))], scanned=7)
        first.put([(SIXTEEN, (2, 9.0, 4, 4, 0.5))])
    assert first.cards() == {SIXTEEN: (2, 9.0, 4, 4, 0.5), EIGHTS: (0, 1.0, 1, 1, 0.25)}
    assert (first.scanned(), second.scanned(), second.cards()) == (7, 0, {})
