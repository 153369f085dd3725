"""Playing at a table: seats, bets, computer players, saving, and the actions on offer."""
