"""The game itself: cards, rules, one round, and the table."""
