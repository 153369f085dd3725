"""Saved games and the history of play, in SQLite."""
