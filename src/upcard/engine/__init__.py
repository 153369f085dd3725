"""The order of a round, the table, its views and its records."""
