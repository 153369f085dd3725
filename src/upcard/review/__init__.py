"""Going over past play: what was right, what it cost, and how much was luck."""
