"""A match of so many rounds, for players at one keyboard."""
