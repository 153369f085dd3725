"""Which games a server keeps open."""

from upcard.lru import CAPACITY, LruCache


def test_the_least_recently_used_is_closed_and_not_the_oldest():
    games = LruCache()
    for number in range(CAPACITY):
        games.keep(number, f"game {number}")
    games.find(0)
    games.keep("one more", "game")
    assert (games.find(0), games.find(1), games.find(2)) == ("game 0", None, "game 2")
