"""A first visit: the three games to start with."""
