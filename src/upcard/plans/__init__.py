"""A counter's game plan: the bets and plays that win most within a risk."""
