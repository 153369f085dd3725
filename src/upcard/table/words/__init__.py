"""A table in words: its rules, its hands, what it asks and what happens."""
