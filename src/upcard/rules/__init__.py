"""What a game is: its keys, its cards, what is legal, what a move does and what a hand is paid."""
